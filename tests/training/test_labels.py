"""Attributes of the user's own, sets that label different things, and corpora of two languages."""

import shutil
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import eventx_jax as ex
from eventx_jax.config import DataSet, DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.corpora.splits import LabelledSet
from eventx_jax.models.folder import SHIPPED, load_model
from eventx_jax.models.neural.encoded import MULTILINGUAL, starting_point
from eventx_jax.settings import TrainSettings
from eventx_jax.training.setup import gold_examples
from tests.samples import event, gist, rich_documents, train_on, write_jsonl

pytestmark = pytest.mark.usefixtures("quick_compiles")

STORED = Path(__file__).parent.parent / "stored"
TENSES = {"已经": "past", "正在": "present", "即将": "future"}
PLACES = ["甲厂", "乙店", "东港", "西仓", "南楼", "北库"]
QUICK = {"model.window": 64, "train.batch_tokens": 256, "train.epochs": 2}


def report(place, word, with_place=True, with_tense=True):
    text = f"{place}{word}停产。"
    stop = event(text, "停产", "closure", [("plant", place)] if with_place else [])
    stop.fields = {"tense": TENSES[word], "id": text} if with_tense else {}
    return ex.Document(text=text, events=[stop])


def test_a_users_own_attribute_is_learnt_from_one_set_and_arguments_from_another(tmp_path):
    """Unmasked, each set would teach that what the other labels is absent."""
    tensed = [report(place, word, with_place=False) for place, word in product(PLACES[:5], TENSES)]
    placed = [report(place, word, with_tense=False) for place, word in product(PLACES[:5], TENSES)]
    unseen = [report(PLACES[5], word) for word in TENSES]
    (tmp_path / "tensed").mkdir()
    write_jsonl(tmp_path / "tensed/train.jsonl", tensed)
    write_jsonl(tmp_path / "tensed/dev.jsonl", unseen)
    other = {"path": str(tmp_path / "tensed"), "labels": ["triggers", "tense"], "weight": 30}
    overrides = {"data.attributes": "tense", "data.labels": "('triggers', 'types', 'arguments')"}
    overrides |= {"data.sets": repr([other]), "train.epochs": 4}
    folder = train_on(tmp_path, "custom", placed * 10, unseen, QUICK | overrides)
    found = list(ex.load(folder).pipe(each.text for each in unseen))
    assert [(gist(each), each.events[0].attributes) for each in found] == [
        (gist(each), {"tense": tense}) for each, tense in zip(unseen, TENSES.values(), strict=True)
    ]
    assert load_model(folder).metadata.thresholds.by_attribute == {"tense": 0}


def test_a_sets_weight_is_how_often_an_epoch_sees_it():
    documents = [report(place, word) for place, word in product(PLACES, TENSES)] * 20
    network = load_model(STORED / "compact-2").network("float32")
    for weight in (0.25, 1, 2.5):
        examples = gold_examples([LabelledSet(documents, [], weight=weight)], network, TrainSettings())
        assert len(examples(np.random.default_rng(0))) == pytest.approx(weight * len(documents), abs=25)


def test_no_set_trains_on_what_another_holds_out_and_unknown_labels_are_named(tmp_path):
    train, dev = (write_jsonl(tmp_path / f"{name}.jsonl", rich_documents(end)) for name, end in ("a。", "b！"))
    paths = {"path": str(train), "dev_path": str(dev)}
    assert load_splits(DataSettings(**paths, sets=(DataSet(str(dev)),))).others[0].train == []
    with pytest.raises(ex.EventXError, match=r"name \['roles'\]; each must be one of triggers"):
        load_splits(DataSettings(**paths, labels=("triggers", "roles")))


def test_a_model_that_cannot_mask_refuses_a_partly_labelled_set(tmp_path):
    with pytest.raises(ex.EventXError, match="needs arguments labelled in every set"):
        train_on(tmp_path, "demo", rich_documents(), rich_documents("！"), {"data.labels": "('triggers',)"})


def test_a_corpus_of_two_languages_gives_a_model_that_reads_both(tmp_path):
    def both(chinese, english):
        pairs = (f"{chinese}起火。", "起火"), (f"The {english} burned.", "burned")
        return [ex.Document(text=text, events=[event(text, trigger, "fire")]) for text, trigger in pairs]

    names = zip(PLACES, ["mill", "shop", "port", "barn", "school", "hotel"], strict=True)
    *train, dev = (both(*each) for each in names)
    folder = train_on(tmp_path, "custom", [each for pair in train for each in pair] * 30, dev, QUICK)
    document = ex.load(folder)(" ".join(each.text for each in dev))
    assert load_model(folder).metadata.languages == ("chinese", "english")
    assert ([trigger for trigger, _ in gist(document)], document.fields) == (["起火", "burned"], {})


def test_a_folder_of_models_gives_each_passage_to_the_one_that_reads_it(tmp_path):
    pytest.importorskip("en_core_web_sm")
    for name in ("compact-2", "nouns-2"):
        shutil.copytree(STORED / name, tmp_path / name)
    chinese, english, other = rich_documents()[1].text, "The attack ended after the explosion.", "창고에서 불이 났다."
    alone = ex.load(tmp_path / "nouns-2")(english)
    document = ex.load(tmp_path)(f"{english} {chinese}{other}")
    document.check()
    assert gist(document) == gist(alone) + gist(rich_documents()[1])
    assert len(alone.events) > 0
    assert [(each.source, each.target) for each in document.relations] == [(len(alone.events), len(alone.events) + 1)]
    assert document.fields["unread_text"] == [{"start": len(document.text) - len(other), "end": len(document.text)}]
    shutil.copytree(STORED / "match-1", tmp_path / "match-1")
    with pytest.raises(ex.EventXError, match="read chinese text; pass one of them"):
        ex.load(tmp_path)


@pytest.mark.parametrize(
    ("texts", "start"),
    [
        (["仓库起火。"], SHIPPED["chinese"]),
        (["The warehouse burned."], SHIPPED["english"]),
        (["The warehouse burned, and the police came."] * 3 + ["仓库起火。"], MULTILINGUAL),
        (["Das Lager ist in der Nacht abgebrannt."], MULTILINGUAL),
    ],
)
def test_training_starts_from_a_model_that_reads_the_data(texts, start):
    assert starting_point("auto", texts, None, SHIPPED) == str(start)
