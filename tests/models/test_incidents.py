"""The incident model as a kind. What the shipped one knows is in test_shipped_incidents.py."""

import json
import shutil
from itertools import product
from pathlib import Path

import jax
import numpy as np
import pytest

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.extractor import load_incidents
from eventx_jax.incident import Incident, Toll, incidents_of, with_incidents
from eventx_jax.models.folder import SHIPPED, SHIPPED_INCIDENTS, load_model, save_model
from eventx_jax.models.incidents.finder import LEAD, _blocks
from eventx_jax.models.incidents.model import IncidentModel
from eventx_jax.models.incidents.settings import IncidentSettings
from eventx_jax.text.batches import to_batch
from eventx_jax.text.coverage import EVERYTHING
from tests.samples import span, train_on

STORED = Path(__file__).parent.parent / "stored"
KINDS = {"起火": "blaze", "倒塌": "fall"}


def report(place, word, dead):
    text = f"{place}{word}，{dead}人死亡。"
    toll = Toll(dead, spans=[span(text, f"{dead}人")])
    incident = Incident(kind=KINDS[word], mentions=[span(text, word)], place=[span(text, place)], dead=toll)
    return with_incidents(ex.Document(text=text), [incident])


def reports(places):
    quiet = [with_incidents(ex.Document(text=f"{place}开门。"), []) for place in places]
    return [report(*each) for each in product(places, KINDS, (2, 3))] + quiet


def train_tiny(folder):
    overrides = {"model.encoder": str(STORED / "compact-2"), "model.window": 32, "model.head_size": 32}
    overrides |= {"model.linker_layers": 1, "model.frozen_tables": False, "train.epochs": 2}
    overrides |= {"train.batch_tokens": 64, "train.learning_rate": 1e-2, "train.encoder_learning_rate": 1e-2}
    return train_on(folder, "incidents", reports(["甲厂", "乙店", "仓库"]) * 40, reports(["甲店"]), overrides)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return train_tiny(tmp_path_factory.mktemp("incidents"))


def gist(folder):
    found = load_incidents(folder).pipe(["甲厂起火，2人死亡。", "乙店倒塌，3人死亡。", "仓库开门。", ""])
    return [[(each.kind, each.place[0].text, each.dead.count) for each in incidents_of(one)] for one in found]


LEARNT = [[("blaze", "甲厂", 2)], [("fall", "乙店", 3)], [], []]


def test_a_users_own_kinds_are_learnt_and_scored(trained, capsys):
    assert gist(trained) == LEARNT
    assert main(["eval", "--config", "incidents", "--workdir", str(trained.parent), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["incidents"]["row"]["f1"] == 100


def test_a_stored_model_still_finds_them():
    assert gist(STORED / "incidents-2") == LEARNT


def test_fine_tuning_keeps_what_is_known_of_each_kind_and_country():
    shipped, own = load_model(SHIPPED_INCIDENTS["chinese"]), report("甲厂", "起火", 2)
    own.fields["incidents"].append(own.fields["incidents"][0] | {"kind": "fire"})
    model = IncidentModel.create(IncidentSettings(), [own], seed=0)
    assert model.metadata.schema.types == ("blaze", "fire")
    assert model.metadata.schema.countries == shipped.metadata.schema.countries
    new, old = (each.weights["kind_labels/kernel"] for each in (model, shipped))
    np.testing.assert_array_equal(new[:, 1], old[:, shipped.metadata.schema.types.index("fire")])
    assert not new[:, 0].any()
    assert shipped.first_look
    assert model.first_look is None  # the shipped one would skip a user's own kinds


def test_padding_and_packing_change_no_loss():
    model = load_model(STORED / "incidents-2")
    network = model.network("float32")
    examples = [each for one in reports(["甲厂"])[:2] for each in network.examples(one, EVERYTHING, None)]
    quiet = network.model.clone(dropout=0, token_dropout=0, encoder=network.model.encoder.clone(dropout=0))
    network.model, loss = quiet, jax.jit(network.loss, static_argnums=3)

    def loss_of(rows):
        batch = to_batch([each.window for each in examples], rows, (2, 32))
        return float(loss(model.weights, batch.inputs, network.targets(batch, examples), "joint", jax.random.key(0)))

    assert loss_of([[0], [1]]) == pytest.approx(loss_of([[], [1, 0]]), rel=1e-3)
    assert loss_of([[0], [1]]) > loss_of([]) == 0


@pytest.mark.parametrize("spans", [1, 128, 129, 176, 177, 1000])
def test_each_span_of_a_long_document_is_judged_once_beside_the_lead(spans):
    blocks = list(_blocks(0, spans, 128))
    assert [number for each in blocks for number in each.judged] == list(range(spans))
    for each in blocks:
        assert len(set(each.shown)) == len(each.shown) <= 128
        assert {*each.judged, *range(min(LEAD, spans))} <= set(each.shown)


def test_the_shipped_model_is_whole_once_saved_elsewhere(tmp_path):
    save_model(load_model(SHIPPED_INCIDENTS["chinese"]), tmp_path / "saved")
    assert "encoder/bigrams" in load_model(tmp_path / "saved").weights
    with pytest.raises(ex.EventXError, match="copy both together"):
        load_model(shutil.copytree(SHIPPED_INCIDENTS["chinese"], tmp_path / "copied"))


def test_a_model_of_the_other_task_is_refused():
    with pytest.raises(ex.EventXError, match="finds incidents, not events"):
        ex.load(SHIPPED_INCIDENTS["chinese"])
    with pytest.raises(ex.EventXError, match="finds events, not incidents"):
        load_incidents(SHIPPED["chinese"])


def test_an_unlabelled_record_is_not_taken_for_one_with_no_incident(tmp_path):
    with pytest.raises(ex.EventXError, match='has no "incidents"'):
        train_on(tmp_path, "incidents", [*reports(["甲厂"]), ex.Document(text="乙店起火。")], reports(["甲店"]), {})
