import json
import math
import re
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.config import NounSettings
from eventx_jax.models.nouns import maxent, resources
from eventx_jax.models.nouns.features import Feature, Table, features_of
from eventx_jax.models.nouns.parsing import find_nouns
from eventx_jax.models.nouns.selection import kl_weights, select
from tests.samples import event, train_on

EVENTS = ["attack", "explosion", "war", "meeting", "election", "strike", "fire", "crash", "investigation", "trial"]
THINGS = ["bridge", "table", "city", "river", "farmer", "truck", "building", "horse", "window", "street"]


@pytest.fixture(scope="module")
def english():
    try:
        return resources.parser(), resources.wordnet()
    except ex.EventXError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def model(english, tmp_path_factory):
    def documents(pattern):
        texts = [(pattern.format(happening, thing), happening) for happening in EVENTS for thing in THINGS[::2]]
        return [
            ex.Document(text=text, events=[event(text, word), event(text, re.search(r"\w+ed\b", text)[0])])
            for text, word in texts
        ]

    train = documents("The {} damaged Ankara's {}.") + documents("A {1} collapsed after the {0}.")
    return train_on(tmp_path_factory.mktemp("nouns"), "timebank_nouns", train, documents("The {1} survived a {0}."), {})


def names(text, word, depth=8):
    (noun,) = (each for each in find_nouns([text])[0] if each.span.text == word)
    return {feature.name for feature in features_of(noun, depth)}


def test_each_of_the_papers_features(english):
    text = "Before the storm, Boston delayed the long football game, and riots occurred."
    game = {
        "LS=game",
        "LS:event.n.01",
        "VB_OBJ=delay",
        "VB_OBJ:delay.v.01",
        "MOD=long",
        "MOD=football",
        "prenominal=no",
    }
    assert game | {"VB_OBJ=delay & LS:contest.n.01", "VB_OBJ=delay & LS=game"} <= names(text, "game")
    assert {"VB_SUBJ=occur", "VB_SUBJ:happen.v.01"} <= names(text, "riots")
    assert {"PREP=before", "PREP=before & LS=storm"} <= names(text, "storm")
    assert "entity=GPE" in names(text, "Boston")
    assert "prenominal=yes" in names(text, "football")


def test_depth_counts_from_the_root(english):
    assert english[1].get_version() == "3.0"
    assert ["LS:event.n.01" in names("The game ended.", "game", depth) for depth in (3, 4)] == [False, True]
    assert not any(":" in name for name in names("The game ended.", "game", 0))


def test_selection_follows_the_kl_weights_of_the_training_rows_alone():
    rows = [[1, 0, 1, 0], [1, 0, 1, 0], [0, 1, 1, 0], [0, 1, 1, 0], [0, 1, 1, 0], [1, 1, 1, 1]]
    table = Table(csr_array(np.array(rows, np.float32)), [Feature(name, 0, ()) for name in "abcd"])
    train, labels = np.arange(5), np.array([True, True, False, False, False])
    assert kl_weights(table.matrix[train], labels)[0] == pytest.approx(2.5 / 3 * math.log(2.5 / 3 / (0.5 / 4)))
    for ranking, expected in (("absolute", [0, 1, 2]), ("signed", [0, 2, 1])):
        assert select(table, train, labels, NounSettings(ranking=ranking)).columns.tolist() == expected
    assert select(table, train, labels, NounSettings(features=1)).columns.tolist() == [0]


def test_maxent_agrees_with_scikit_learn():
    linear = pytest.importorskip("sklearn.linear_model")
    rng = np.random.default_rng(0)
    matrix = csr_array((rng.random((900, 300)) < np.geomspace(0.5, 0.005, 300)).astype(np.float32))
    labels = matrix @ rng.normal(size=300) + rng.logistic(size=900) > 1
    weights, bias = maxent.fit(matrix, labels, 2.0, 200)
    peer = linear.LogisticRegression(C=0.5, tol=1e-10, max_iter=5000).fit(matrix.astype(float), labels)
    np.testing.assert_allclose([*weights, bias], [*peer.coef_[0], *peer.intercept_], atol=0.01)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The  bridge   collapsed after the\r\nexplosion.", ["explosion"]),
        ("🔥 “The ﬁre  damaged İzmir’s\nbridge,” a farmer said.", ["ﬁre"]),
        ("The raid damaged the tunnel.", ["raid"]),  # neither noun was in training
        ("The city has a river. " * 300 + "The attack damaged the truck.", ["attack"]),
        ("", []),
        (" \n\n ", []),
    ],
    ids=range(6),
)
def test_raw_text_gives_events_at_true_offsets(model, text, expected):
    document = ex.load(model)(text)
    document.check()
    assert [each.trigger.text for each in document.events] == expected


def test_a_stored_model_of_format_1_still_works(english):
    extractor = ex.load(Path(__file__).parent.parent / "stored" / "nouns-1")
    assert [each.trigger.text for each in extractor("The war damaged the city.").events] == ["war"]


def test_the_evidence_adds_up_to_the_score(model, capsys):
    assert main(["extract", "--model", str(model), "--explain", "--text", "The war damaged the city."]) == 0
    (found,) = json.loads(capsys.readouterr().out)["events"]
    assert 1 / (1 + math.exp(-sum(found["evidence"].values()))) == pytest.approx(found["score"], abs=1e-3)
    assert found["evidence"]["LS:event.n.01"] > 0


def test_eval_scores_it_on_nouns_alone(model, capsys):
    assert main(["eval", "--model", str(model), "--gold", str(model.parent.parent / "dev.jsonl"), "--json"]) == 0
    trigger = json.loads(capsys.readouterr().out)["trigger"]
    assert (trigger["gold"], trigger["r"]) == (50, 100)  # the gold's 50 verbs are not counted as missed
    found = sum(len(each.events) for each in ex.load(model).pipe(ex.read(model.parent.parent / "dev.jsonl")))
    assert trigger["f1"] == pytest.approx(100 * 2 * 50 / (50 + found), abs=0.1)
    assert trigger["f1"] > 80


def test_a_missing_resource_is_named_and_fetched(english, monkeypatch):
    import nltk
    import spacy.cli

    asked = []
    monkeypatch.setattr(resources, "SPACY_MODEL", "absent_model")
    monkeypatch.setattr(resources, "WORDNET", "absent_corpus")
    monkeypatch.setattr(spacy.cli, "download", asked.append)
    monkeypatch.setattr(nltk, "download", lambda name: asked.append(name) or True)
    for loader, message in (("parser", "absent_model, is not installed"), ("wordnet", "WordNet 3.0")):
        monkeypatch.setattr(resources, loader, getattr(resources, loader).__wrapped__)
        with pytest.raises(ex.EventXError, match=message + ".*eventx fetch"):
            getattr(resources, loader)()
    assert (main(["fetch"]), asked) == (0, ["absent_model", "absent_corpus"])
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(ex.EventXError, match=r"eventx-jax\[nouns\]"):
        resources.parser()
