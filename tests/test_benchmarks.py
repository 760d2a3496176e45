import pytest

import eventx_jax as ex
from eventx_jax.config import load_settings
from eventx_jax.corpora.packaged import DEMO_CORPUS
from eventx_jax.models.folder import load_model
from eventx_jax.models.neural.model import NeuralModel
from tests.samples import gist

pytest.importorskip("torchcrf", reason="needs the benchmark extra")


def test_the_pytorch_peer_is_the_same_model(demo, demo_run):
    from benchmarks.torch_match import MatchPeer

    peer = MatchPeer(
        demo.finder.routes[0].finder, load_model(demo_run, NeuralModel).weights, load_settings("demo").train, "float32"
    )
    texts = ["昨晚，城东一仓库起火，2人受伤。", "消防员迅速赶到现场，扑灭了大火。伤者已被送往医院。"]
    for ours, theirs in zip(demo.pipe(texts), peer.pipe(texts), strict=True):
        assert gist(theirs) == gist(ours) != []
        links = ([one.score for each in side.events for one in each.arguments] for side in (theirs, ours))
        assert next(links) == pytest.approx(next(links), abs=2e-4)
    before = peer.model.lstm.weight_hh_l0.clone()
    peer.train(list(ex.read(DEMO_CORPUS)))
    assert not peer.model.lstm.weight_hh_l0.equal(before)
