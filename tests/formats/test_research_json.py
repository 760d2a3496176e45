import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax import EventXError, read
from eventx_jax.cli import main
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.research.tokens import Tokenized
from tests.samples import gist

SENTENCE = "A ferry  hit a ferry, and Ann's dog died."
TOKENS = ["A", "ferry", "hit", "a", "ferry", ",", "and", "Ann", "'s", "dog", "died", "."]
NOTICE = "甲厂和乙厂分别收购丙店和丁店🔥股权"


def saved(tmp_path, *records):
    path = tmp_path / "a.json"
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def read_with_losses(path):
    reader = Reader(notes=Notes(quiet=True))
    return [record.document for record in reader.records(path)], dict(reader.notes.lost)


def oneie():
    """Two events share a trigger, and the second ferry is spelt as the first is."""
    died = {"text": "died", "start": 10, "end": 11}
    return {
        "doc_id": "d",
        "sent_id": "d-0",
        "tokens": TOKENS,
        "pieces": TOKENS,
        "token_lens": [1] * len(TOKENS),
        "sentence": SENTENCE,
        "entity_mentions": [
            {"id": "E1", "text": "ferry", "entity_type": "VEH", "start": 1, "end": 2},
            {"id": "E2", "text": "ferry", "entity_type": "VEH", "start": 4, "end": 5},
            {"id": "E3", "text": "Ann 's dog", "start": 7, "end": 10},
        ],
        "relation_mentions": [{"id": "R1", "relation_type": "NEAR", "arguments": []}],
        "event_mentions": [
            {"id": "V1", "event_type": "Life:Die", "trigger": died, "arguments": [{"entity_id": "E3", "role": "Who"}]},
            {
                "id": "V2",
                "event_type": "B-test",
                "trigger": died,
                "arguments": [{"entity_id": "E2", "text": "ferry", "role": "By"}],
                "tense": "past",
            },
        ],
    }


def textee():
    record = {"doc_id": "d", "wnd_id": "d-0", "text": SENTENCE, "lang": "en", "tokens": TOKENS, "entity_mentions": []}
    events = oneie()["event_mentions"]
    events[0]["arguments"][0] |= {"text": "Ann's dog", "start": 7, "end": 10}
    events[1]["arguments"][0] |= {"start": 4, "end": 5}
    return record | {"event_mentions": events}


def words(part):
    return {"word": part, "span": [NOTICE.index(part), NOTICE.index(part) + len(part)]}


def fewfc():
    events = [
        {"type": "B-test", "mentions": [words(part) | {"role": role} for role, part in roles]}
        for roles in (
            [("sub-org", "甲厂"), ("trigger", "收购"), ("obj", "丙店"), ("obj", "股权")],
            [("sub-org", "乙厂"), ("obj", "丁店"), ("trigger", "收购")],
        )
    ]
    return {"id": "f1", "content": NOTICE, "events": events}


def casee():
    roles = [
        {"sub-org": [words("甲厂")], "obj": [words("丙店"), words("股权")]},
        {"sub-org": [words("乙厂")], "obj": [words("丁店")]},
    ]
    return fewfc() | {"events": [{"type": "B-test", "trigger": words("收购"), "args": each} for each in roles]}


@pytest.mark.parametrize("make", [oneie, textee])
def test_token_offsets_become_offsets_in_the_sentence(tmp_path, make):
    [document] = read(path := saved(tmp_path, make()))
    assert (document.id, document.text, document.fields["doc_id"]) == ("d-0", SENTENCE, "d")
    assert gist(document) == [("died", [("Who", "Ann's dog")]), ("died", [("By", "ferry")])]
    assert [each.type for each in document.events] == ["Life:Die", "B-test"]
    assert document.events[1].arguments[0].start == SENTENCE.rindex("ferry")
    assert list(read(path, form=make.__name__)) == [document]


def test_what_oneie_has_beside_events_is_counted(tmp_path):
    assert read_with_losses(saved(tmp_path, oneie()))[1] == {
        "entities that are no argument": 1,
        "the entity types of arguments": 1,
        "relations between entities": 1,
        "unknown keys of events, triggers and arguments": 1,
    }


@pytest.mark.parametrize("sentence", [None, "Other words."])
def test_tokens_are_joined_when_no_text_has_them(tmp_path, sentence):
    record = {key: value for key, value in (oneie() | {"sentence": sentence}).items() if value}
    [document], lost = read_with_losses(saved(tmp_path, record))
    assert document.text == " ".join(TOKENS)
    assert gist(document)[0] == ("died", [("Who", "Ann 's dog")])
    assert document.fields.get("text_1") == sentence
    assert any("differ from their tokens" in what for what in lost) == bool(sentence)


def test_treebank_quotes_and_brackets_are_found_in_the_text():
    tokenized = Tokenized.within('A "fire" (big)', ["A", "``", "fire", "''", "-LRB-", "big", "-RRB-"])
    assert [tokenized.span(1, 4, "`` fire ''").text, tokenized.span(4, 7).text] == ['"fire"', "(big)"]


@given(
    st.lists(st.tuples(st.text(" \n\u3000", max_size=2), st.text("a火🔥\u0301'.", min_size=1, max_size=3)), min_size=1)
)
def test_each_token_is_placed_where_it_was_written(pieces):
    text, bounds = "", []
    for gap, token in pieces:
        bounds.append((len(text + gap), len(text + gap + token)))
        text += gap + token
    tokenized = Tokenized.within(text, [token for _, token in pieces])
    for first, (start, end) in enumerate(bounds):
        assert tokenized.span(first, first + 1).bounds == (start, end)
        assert tokenized.span(first, len(pieces)).text == text[start:]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"trigger": {"text": "died", "start": 9, "end": 10}}, "says 'died', but tokens 9:10 are 'dog'"),
        ({"trigger": {"text": "died", "start": 36, "end": 40}}, "'died' at tokens 36:40 .* outside the 12 tokens"),
        ({"trigger": {"start": -2, "end": -1}}, "outside the 12 tokens"),
        ({"arguments": [{"entity_id": "E1", "text": "dog", "role": "R"}]}, "says 'dog', but tokens 1:2 are 'ferry'"),
        ({"arguments": [{"entity_id": "E9", "text": "dog", "role": "R"}]}, "'dog' has no offsets.*'E9'"),
        ({"event_type": None}, r"event_mentions\[0\].event_type"),
    ],
)
def test_a_bad_token_span_is_named(tmp_path, change, message):
    record = oneie()
    record["event_mentions"][0] |= change
    with pytest.raises(EventXError, match=f"a.json, line 2: .*{message}"):
        list(read(saved(tmp_path, oneie(), record)))


@pytest.mark.parametrize("make", [fewfc, casee])
def test_events_on_one_trigger_keep_their_own_arguments(tmp_path, make):
    [document, empty], lost = read_with_losses(path := saved(tmp_path, make(), {"content": "无事", "events": []}))
    assert (document.id, document.text, document.fields, empty.text, lost) == ("f1", NOTICE, {}, "无事", {})
    assert gist(document) == [
        ("收购", [("sub-org", "甲厂"), ("obj", "丙店"), ("obj", "股权")]),
        ("收购", [("sub-org", "乙厂"), ("obj", "丁店")]),
    ]
    assert {each.type for each in document.events} == {"B-test"}
    assert list(read(path, form=make.__name__)) == [document, empty]


@pytest.mark.parametrize("make", [fewfc, casee])
def test_a_word_that_is_not_at_its_span_is_named(tmp_path, make):
    with pytest.raises(EventXError, match=r"a.json, line 1 \(id 'f1'\): the span says '甲厂', but .* is '戊厂'"):
        list(read(saved(tmp_path, make() | {"content": NOTICE.replace("甲", "戊")})))


def test_events_with_no_trigger_or_two_are_counted(tmp_path):
    record = fewfc()
    record["events"][0]["mentions"].append(words("分别") | {"role": "trigger", "note": 1})
    record["events"][1]["mentions"].pop()
    [document], lost = read_with_losses(saved(tmp_path, record, record | {"events": record["events"][1:]}))
    assert [each.trigger.text for each in document.events] == ["收购"]
    assert lost == {
        "an event's triggers after its first": 1,
        "events with no trigger": 2,
        "texts none of whose events could be placed": 1,
        "unknown keys of events, triggers and arguments": 1,
    }


def test_cascading_samples_are_not_taken_for_texts_with_no_events(tmp_path):
    sample = {"content": NOTICE, "occur": ["买"], "type": "买", "triggers": [[7, 9]], "index": 0, "args": {}}
    with pytest.raises(EventXError, match="cascading samples"):
        list(read(saved(tmp_path, sample)))


def test_a_users_own_keys_of_the_same_names_pass_through(tmp_path):
    event = {"trigger": {"start": 0, "end": 2, "text": "起火"}, "mentions": [1], "arguments": []}
    records = [
        {"text": "起火", "tokens": ["起", "火"], "event_mentions": [], "events": [event]},
        {"text": "起火", "tokens": 2, "event_mentions": [], "events": []},
        {"text": "起火", "tokens": ["起火"], "sent_id": 3, "events": []},
    ]
    assert [each.to_dict() for each in read(saved(tmp_path, *records))] == records


@pytest.mark.parametrize("make", [oneie, textee, fewfc, casee])
def test_extraction_reads_the_id_and_text_that_scoring_expects(tmp_path, make):
    [gold], [plain] = read(path := saved(tmp_path, make())), read(path, labelled=False)
    assert (plain.to_input(), plain.events) == (gold.to_input(), [])


@pytest.mark.parametrize("make", [oneie, textee, fewfc, casee])
def test_convert_and_check(tmp_path, capsys, make):
    path, converted = saved(tmp_path, make()), tmp_path / "b.jsonl"
    assert main(["convert", str(path), "-o", str(converted)]) == 0
    assert list(read(converted)) == list(read(path))
    assert main(["check", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["splits"]["all"]["events"] == 2
