import numpy as np
import pytest

from eventx_jax import Document, Event, Span
from eventx_jax.document import Thresholds
from eventx_jax.scoring.calibration import Curve, calibrate


def test_scores_that_run_high_are_brought_to_their_precision():
    rng, truth = np.random.default_rng(0), Curve(0.8, -0.7)
    pairs = []
    for score in rng.uniform(0.3, 0.99, 4000).tolist():
        event = Event(trigger=Span(0, 1, "火"), score=score)
        gold = [event] if rng.random() < truth(score) else []
        pairs.append((Document(text="火", events=gold), Document(text="火", events=[event])))
    calibration = calibrate(pairs)
    for score in (0.4, 0.6, 0.9):
        assert calibration.trigger(score) == pytest.approx(truth(score), abs=0.03)
    assert calibration.relation == Curve()  # of which there were none
    raw = calibration.raw_thresholds(calibration.of_thresholds(Thresholds(0.5, 0.3, 0.4, {"Causal": 0.2})))
    assert (raw.trigger, raw.by_relation["Causal"]) == pytest.approx((0.5, 0.2), abs=1e-3)


def test_scores_that_are_far_too_sure_are_calibrated_too():
    pairs = []
    for score, right in ((0.999, 60), (0.9999, 80)):
        found = Document(text="火", events=[Event(trigger=Span(0, 1, "火"), score=score)])
        pairs += [(found, found)] * right + [(Document(text="火"), found)] * (100 - right)
    curve = calibrate(pairs * 10).trigger
    assert (curve(0.999), curve(0.9999)) == pytest.approx((0.6, 0.8), abs=0.03)
