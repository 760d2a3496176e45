import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax.document import Document
from eventx_jax.labelling.answers import Quote, parse_answer
from eventx_jax.labelling.occurrences import Occurrences
from eventx_jax.labelling.placing import place
from eventx_jax.labelling.schema import read_schema
from tests.labelling.mock import quoted


@pytest.fixture
def placing(schema_file):
    def run(text, *events):
        placed = place(parse_answer(json.dumps({"events": events})).events, text, read_schema(schema_file))
        Document(text=text, events=placed.events).check()
        return placed

    return run


@pytest.mark.parametrize(
    ("marked", "words", "context"),
    [
        ("The firefighter saw the [fire].", "fire", ""),
        ("13人受伤，[3人]死亡", "3人", ""),
        ("Of 1,200 staff and 200.5 posts, [200] go", "200", ""),
        ("😀 [ACME  CORP] won", "Acme Corp", ""),
        ("[O’Neil\r\nFoods] won", "O'Neil Foods", ""),
        ("[臺灣ＡＢ（控股）]收購", "台湾AB(控股)", ""),
        ("据悉[IBM]收购", " IBM ", ""),
        ("[Cafe\u0301] Rouge", "Café", ""),
        ("Fire crews fought the [fire].", "fire", ""),
        ("[Fire] broke out. The fire chief came.", "fire", "fire broke out"),
        ("It cut prices, and then [cut] jobs.", "cut", "then cut jobs"),
        ("It cut prices, and then [cut] jobs.", "cut", "jobs"),
        ("It [cut] prices, and [cut] jobs.", "cut", "words that it made up"),
        ("It acquired Elm.", "acquire", ""),
        ("It acquired Elm.", " ", ""),
    ],
)
def test_a_quote_is_found_at_the_marked_places(marked, words, context):
    text = marked.replace("[", "").replace("]", "")
    for span in reversed(Occurrences(text).of(Quote(words, context))):
        text = f"{text[: span.start]}[{span.text}]{text[span.end :]}"
    assert text == marked


@given(
    st.text("ab 1,.。ﬁß火\n\u200b😀", max_size=30), st.integers(0, 29), st.integers(1, 5), st.text("ab ", max_size=3)
)
def test_whatever_is_found_lies_at_true_offsets(text, start, length, context):
    for span in Occurrences(text).of(Quote(text[start : start + length], context)):
        Document(text=text).check_span(span)


def test_a_repeated_trigger_goes_with_its_arguments_and_they_with_it(placing):
    text = "Acme bought Birch from Cole. Cole later, after talks, bought Dale."
    placed = placing(text, quoted("bought", buyer="Cole", target="Dale"), quoted("bought", buyer="Acme"))
    assert [event.trigger.start for event in placed.events] == [text.index("bought"), text.rindex("bought")]
    assert placed.events[1].arguments[0].start == text.rindex("Cole")
    assert placed.guesses == []


def test_an_arguments_context_overrules_nearness(placing):
    text = "Acme, a rival of old Acme, bought Birch."
    assert placing(text, quoted("bought", buyer=("Acme", "Acme, a rival"))).events[0].arguments[0].start == 0


def test_events_share_a_trigger_and_keep_their_own_arguments(placing):
    text = "东岭和西川分别收购了南星和北原，此前没有收购。"
    first, second = (quoted("收购", "分别收购了", buyer=a, target=b) for a, b in (("东岭", "南星"), ("西川", "北原")))
    events = placing(text, first, second, second).events
    assert [(event.trigger.start, [each.text for each in event.arguments]) for event in events] == [
        (7, ["东岭", "南星"]),
        (7, ["西川", "北原"]),
    ]


def test_triggers_that_nothing_tells_apart_are_taken_in_turn_and_counted(placing):
    placed = placing("One takeover, then another takeover.", quoted("takeover"), quoted("takeover"))
    assert [event.trigger.start for event in placed.events] == [4, 27]
    assert len(placed.guesses) == 2


def test_what_is_not_in_the_text_or_the_schema_is_left_out(placing):
    attributes = {"negated": True, "modality": ["possible"], "trigger": "x"}
    placed = placing(
        "Acme never bought Birch.",
        quoted("bought", buyer="Acme", target="Birch Inc", jobs="Birch", attributes=attributes),
        quoted("sold"),
        quoted("bought", type="sale"),
    )
    (event,) = placed.events
    assert ([each.text for each in event.arguments], event.attributes) == (["Acme"], {"negated": True})
    lost = ["Birch Inc", "jobs", "modality: ['possible']", "trigger: x", "sold", "sale"]
    assert [loss.words for loss in placed.losses] == lost
