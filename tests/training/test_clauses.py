import numpy as np

from eventx_jax import Document
from eventx_jax.training.clauses import lone_clauses
from tests.samples import event


def test_a_short_clause_stands_alone_with_its_own_events():
    text = "In Rome, the  dam burst on Monday, and it is 3.5 km from any of the towns that flooded."
    events = [event(text, "burst", None, [("Time", "Monday"), ("Place", "Rome")]), event(text, "flooded")]
    [clause] = lone_clauses(Document(text=text, events=events), 0.999, np.random.default_rng(0))
    assert clause.text == "the  dam burst on Monday"
    assert clause.events == [event(clause.text, "burst", None, [("Time", "Monday")])]
