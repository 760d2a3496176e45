import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from eventx_jax import Document, EventXError, Relation
from eventx_jax.document import Thresholds
from eventx_jax.scoring.items import pair_up
from eventx_jax.scoring.report import build_report
from eventx_jax.scoring.scores import LABELLED_ROWS, Counts, Scores
from eventx_jax.scoring.thresholds import choose_thresholds
from tests.samples import event, labelled

TEXT = "昨晚仓库起火，两人受伤"
GOLD = Document(
    id="a",
    text=TEXT,
    events=[
        event(TEXT, "起火", "fire", [("Time", "昨晚"), ("Object", "仓库")]),
        event(TEXT, "受伤", "injury", [("Victim", "两人")]),
    ],
    relations=[Relation("Causal", 0, 1)],
)
GUESS = Document(
    id="a",
    text=TEXT,
    events=[
        event(TEXT, "起火", "fire", [("Time", "昨晚"), ("Place", "仓库")]),
        event(TEXT, "伤", "injury", [("Victim", "两人")]),
    ],
)
some_pairs = st.tuples(*(st.tuples(labelled("仓库起", name), labelled("仓库起", name)) for name in "ab"))


def test_a_worked_example():
    report = build_report([(GOLD, GUESS)], None, errors=5)
    assert [round(report[row]["f1"], 1) for row in ("trigger", "argument", "role", "argument_span", "causal")] == [
        50,
        66.7,
        33.3,
        100,
        0,
    ]
    assert report["by_label"]["role"]["Time"]["f1"] == 100
    tokens = report["token_level"]
    assert (tokens["trigger"]["p"], tokens["trigger"]["r"]) == (100, 75)
    assert tokens["trigger_macro"]["f1"] == pytest.approx((600 / 7 + 1400 / 15) / 2)
    assert [(each["row"], each["kind"], each["label"], each["context"]) for each in report["errors"]] == [
        ("trigger", "missed", "", "昨晚仓库起火，两人【受伤】"),
        ("trigger", "spurious", "", "昨晚仓库起火，两人受【伤】"),
        ("role", "missed", "Object", "昨晚〖仓库〗【起火】，两人受伤"),
        ("role", "spurious", "Place", "昨晚〖仓库〗【起火】，两人受伤"),
    ]


def test_only_whole_events_tell_who_bought_what():
    text = "甲和乙分别收购了丙和丁"

    def deals(*groups):
        roles = {"甲": "买方", "乙": "买方", "丙": "标的", "丁": "标的"}
        events = [event(text, "收购", "收购", [(roles[name], name) for name in group]) for group in groups]
        return Document(text=text, events=events)

    guesses = deals("乙丁", "甲丙"), deals("甲丙", "乙"), deals("甲丁", "乙丙"), deals("甲乙丙丁")
    scores = [Scores([(deals("甲丙", "乙丁"), each)]) for each in guesses]
    assert [each.total("whole_event").f1 for each in scores] == [100, 50, 0, 0]
    assert scores[2].total("role").f1 == scores[3].total("role").f1 == 100


@pytest.fixture(scope="module")
def reference(data):
    path = data.parent / "tools" / "score.py"
    if not path.exists():
        pytest.skip("the reference scorer is not beside the corpora")
    return runpy.run_path(str(path))["score"]


@given(pairs=some_pairs)
def test_agrees_with_the_reference_scorer(reference, pairs):
    expected = reference(*([each.to_dict() for each in side] for side in zip(*pairs, strict=True)))
    scores = Scores(pairs)
    assert [row for row in scores.rows() if row not in ("attribute", "role_by_type", "whole_event")] == list(expected)
    for row, values in expected.items():
        total = scores.total(row)
        assert {"p": total.precision, "r": total.recall, "f1": total.f1, "gold": total.gold} == values


@given(some_pairs)
def test_labels_add_up_to_their_row(pairs):
    scores = Scores(pairs)
    for row in LABELLED_ROWS:
        assert sum((scores.total(row, label) for label in scores.labels(row)), Counts()) == scores.total(row)


def test_the_interval_is_that_of_a_binomial():
    half_right = [(GOLD, GOLD), (GOLD, replace(GUESS, events=[event(TEXT, "昨"), event(TEXT, "晚")]))] * 50
    assert Scores(half_right).interval("trigger") == pytest.approx((40.2, 59.8), abs=1.5)


def test_pairing():
    other = Document(id="b", text="好")
    assert pair_up([other, GOLD], [GUESS]) == [(other, Document(text="好")), (GOLD, GUESS)]
    with pytest.raises(EventXError, match="occurs twice in the predictions"):
        pair_up([GOLD], [GUESS, replace(GUESS)])
    with pytest.raises(EventXError, match="no gold document has the id and text"):
        pair_up([GOLD], [replace(other, id="a")])


def test_thresholds_fall_between_wrong_and_right():
    fire, injury = (
        replace(each, score=0.34, arguments=[replace(one, score=0.9) for one in each.arguments]) for each in GOLD.events
    )
    fire.arguments.append(replace(injury.arguments[0], score=0.62))
    guess = replace(
        GOLD, events=[replace(event(TEXT, "昨"), score=0.12), fire, injury], relations=[Relation("Causal", 1, 2, 0.9)]
    )
    thresholds = choose_thresholds([(GOLD, guess)])
    assert thresholds == Thresholds(0.25, 0.7, 0.5)
    assert guess.above(thresholds).relations == [Relation("Causal", 0, 1, 0.9)]


def test_role_by_type_forgives_the_trigger():
    assert Scores([(GOLD, GUESS)]).total("role_by_type") == Counts(right=2, predicted=3, gold=3)


def test_precision_by_score_band():
    guess = replace(GUESS, events=[replace(GUESS.events[0], score=1.0), replace(GUESS.events[1], score=0.5)])
    assert build_report([(GOLD, guess)], None, errors=0)["by_score"] == {
        "trigger": [
            {"from": 0.5, "to": 0.7, "predicted": 1, "p": 0},
            {"from": 0.9, "to": 1.0, "predicted": 1, "p": 100},
        ]
    }


def test_attributes_are_scored_by_value_and_keys_that_no_model_predicts_are_not():
    def fire(**fields):
        return Document(text=TEXT, events=[replace(event(TEXT, "起火"), fields=fields)])

    pairs = [(fire(modality="drill", id="e1"), fire(modality="possible")), (fire(tense="past"), fire(tense="past"))]
    found = build_report(pairs, None, 0)["by_label"]["attribute"]
    assert {label: (row["gold"], row["f1"]) for label, row in found.items()} == {
        "modality: drill": (1, 0),
        "modality: possible": (0, 0),
        "tense: past": (1, 100),
    }
