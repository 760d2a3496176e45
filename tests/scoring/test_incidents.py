import json
import runpy

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax import Document, Span
from eventx_jax.cli import main
from eventx_jax.incident import Incident, Toll, with_incidents
from eventx_jax.scoring.incidents import score_incidents
from tests.samples import write_jsonl

TEXT = "甲厂起火，乙店爆炸，2人受伤。"
FIRE, BLAST = Span(2, 4, "起火"), Span(7, 9, "爆炸")

spans = st.lists(st.integers(0, 6).map(lambda at: Span(at, at + 2, TEXT[at : at + 2])), min_size=1, max_size=2)
tolls = st.none() | st.builds(Toll, count=st.none() | st.integers(0, 1), at_least=st.just(False), spans=spans)
incidents = st.lists(
    st.fixed_dictionaries(
        {
            "kind": st.sampled_from(["fire", "road"]),
            "story": st.sampled_from([None, "a", "b"]),
            "mentions": spans,
            "date": st.sampled_from([None, "2024-01", "2024-01-02", "--01-02"]),
            "country": st.sampled_from([None, "CN"]),
            "province": st.sampled_from([None, "广东"]),
            "dead": tolls,
            "injured": tolls,
            "cause": st.just([]) | spans,
        }
    ).map(lambda fields: Incident(**fields)),
    max_size=3,
)


@pytest.fixture(scope="module")
def reference(data):
    path = data.parent / "tools" / "score_incidents.py"
    if not path.exists():
        pytest.skip("the reference scorer is not beside the corpora")
    return runpy.run_path(str(path))["score"]


@given(documents=st.lists(st.tuples(incidents, incidents), max_size=3))
def test_agrees_with_the_reference_scorer(reference, documents):
    sides = (
        [{"id": n, "text": TEXT, "incidents": msgspec.to_builtins(each[side])} for n, each in enumerate(documents)]
        for side in (0, 1)
    )
    expected, table = reference(*sides), score_incidents(documents)
    assert list(table) == list(expected)
    for row, values in expected.items():
        assert {key: table[row][key] for key in values} == pytest.approx(values)


def saved(path, *documents):
    return str(write_jsonl(path, [with_incidents(Document(id=n, text=TEXT), own) for n, own in enumerate(documents)]))


def test_eval_scores_a_file_of_incidents(tmp_path, capsys):
    fire, blast = Incident(kind="fire", mentions=[FIRE], dead=Toll(0)), Incident(kind="explosion", mentions=[BLAST])
    gold = saved(tmp_path / "gold.jsonl", [fire, blast], [])
    found = saved(tmp_path / "found.jsonl", [Incident(kind="fire", mentions=[FIRE])], [blast])
    assert main(["eval", "--gold", gold, "--predictions", found, "--json"]) == 0
    table = json.loads(capsys.readouterr().out)["incidents"]
    assert {row: each.get("f1", each.get("percent")) for row, each in table.items()} == {
        "incident": 50,
        "kind": 50,
        "dead": 0,  # unknown is not 0
        "row": 0,
        "false_alarms": 100,
    }


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({}, """'b' has no "incidents\""""),
        ({"incidents": [{"kind": "fire", "mentions": []}]}, "b: Expected `array` of length >= 1 - at `incidents[0]"),
        ({"incidents": [{"kind": "fire", "mentions": [{"start": 0, "end": 2, "text": "起火"}]}]}, "b: the span says"),
    ],
)
def test_bad_gold_is_named(tmp_path, capsys, record, message):
    gold = saved(tmp_path / "gold.jsonl", [Incident(kind="fire", mentions=[FIRE])])
    with (tmp_path / "gold.jsonl").open("a", encoding="utf-8") as stream:
        stream.write(json.dumps({"id": "b", "text": TEXT} | record))
    assert main(["eval", "--gold", gold, "--predictions", gold]) == 1
    assert message in capsys.readouterr().err
