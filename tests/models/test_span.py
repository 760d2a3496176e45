import json

import jax
import numpy as np
import pytest

import eventx_jax as ex
from eventx_jax.models.span import decoding
from eventx_jax.models.span.context import DISTANCE_EDGES, HEADS, Place
from eventx_jax.models.span.picking import SpanLogits, passing_spans, with_shortlist
from eventx_jax.text.batches import Inputs, to_batch
from tests.samples import rich_documents, without_scores


@pytest.fixture(scope="module")
def extractor(span_run):
    return ex.load(span_run / "model", precision="float32")


def test_learns_and_decodes_every_structure(extractor):
    """Two types on a trigger, nesting, two roles, a shared argument, negation, a relation across sentences, and a
    boundary inside a word piece."""
    gold = rich_documents()
    assert [without_scores(each) for each in extractor.pipe(gold)] == [each.to_dict() for each in gold]


def test_every_output_has_a_score_above_its_threshold(extractor, span_run):
    stored = json.loads((span_run / "model" / "model.json").read_bytes())["thresholds"]
    document = extractor(rich_documents()[1])
    arguments = [argument for event in document.events for argument in event.arguments]
    for kind, items in (("trigger", document.events), ("argument", arguments), ("relation", document.relations)):
        assert items
        assert all(0 < stored[kind] <= item.score <= 1 for item in items)


def test_one_encoder_pass_serves_the_whole_schema(extractor, monkeypatch):
    calls, encode = [], extractor.finder.routes[0].finder.network._encode
    monkeypatch.setattr(
        extractor.finder.routes[0].finder.network, "_encode", lambda *arguments: calls.append(1) or encode(*arguments)
    )
    assert len(extractor(rich_documents()[0]).events) == 2
    assert len(calls) == 1


def test_a_dense_window_is_not_cut_short_and_punctuation_is_no_trigger(extractor, monkeypatch):
    encode = extractor.finder.routes[0].finder.network._encode

    def all_triggers(weights, inputs: Inputs):
        encoded, logits, trims = encode(weights, inputs)
        logits = np.array(logits.every)
        logits[:, 0] = np.where(np.eye(logits.shape[-1], dtype=bool) & inputs.is_text[..., None], 9, -99)
        return encoded, with_shortlist(logits), trims

    monkeypatch.setattr(extractor.finder.routes[0].finder.network, "_encode", all_triggers)
    assert {event.trigger.start for event in extractor("火" * 150 + "：").events} == set(range(150))


def test_pairs_scored_in_chunks_equal_the_full_grid_of_training(extractor, monkeypatch):
    monkeypatch.setattr(decoding, "FEWEST_PAIRS", 1)
    network, weights = extractor.finder.routes[0].finder.network, extractor.finder.routes[0].finder.replicas[0]
    windows = [window for each in rich_documents()[:2] for window in network.windower(each.text)]
    batch = to_batch(windows, [[0], [1]], (2, 32))
    encoded = network._encode(weights, batch.inputs)[0]
    rows = [[decoding.Candidate(row, at, at + 1, None, 0.9, 1) for at in range(1, 7 - row)] for row in range(2)]
    events, arguments = decoding.to_slots([row[:4] for row in rows], 4), decoding.to_slots(rows, 6)
    assert len(list(decoding.pair_chunks(network._pairings(events, arguments)))) > 2
    roles, relations = network._pair_chances(weights, encoded, events, arguments)
    all_roles, all_relations = network._link(weights, encoded, events.spans, events.types, arguments.spans)
    np.testing.assert_allclose(roles, all_roles * (arguments.scores > 0)[:, None, :, None], atol=1e-5)
    np.testing.assert_allclose(relations, all_relations, atol=1e-5)


def test_relations_point_at_the_right_events_in_a_long_text(extractor):
    fire = rich_documents()[1].text
    document = extractor(("好" * 61 + "。" + fire) * 5)
    links = [
        (document.events[each.source].trigger, document.events[each.target].trigger) for each in document.relations
    ]
    assert [(source.text, target.text, target.start - source.start) for source, target in links] == [
        ("起火", "受伤", 5)
    ] * 5


@pytest.mark.parametrize("text", ["", " ", "\u200b", "\ud83d"])
def test_text_with_no_tokens_has_no_events(extractor, text):
    assert extractor(text).events == []


@pytest.mark.parametrize(("mean", "overflows"), [(-2, False), (0, True)])
def test_a_shortlist_gives_every_span_and_the_rest_is_read_only_if_it_overflows(mean, overflows):
    logits = np.random.default_rng(0).normal(mean, 1, (3, 2, 16, 16)).astype(np.float32)
    short = with_shortlist(logits)
    found = passing_spans(short if overflows else short._replace(every=None), 1, 0.5)
    assert len(found.rows) == (logits[:, 1] >= 0).sum() > 0
    np.testing.assert_equal(found, passing_spans(SpanLogits(logits), 1, 0.5))


def test_a_tokens_place_is_scored_by_its_side_its_distance_and_the_stops_before_it():
    rng = np.random.default_rng(0)
    stops, first = (rng.random((2, 90, 2)) < 0.1).astype(np.float32), np.array([[0, 41, 89], [7, 7, 60]])
    kernel = rng.normal(size=(28, HEADS)).astype(np.float32)
    scores = jax.jit(lambda weights: Place().apply({"params": {"kernel": weights}}, stops, first))
    learnt = np.asarray(scores(kernel) - scores(0 * kernel))
    for row, event, token in np.ndindex(2, 3, 90):
        start, stop = sorted((first[row, event], token))
        between = stops[row, start:stop].sum(0)
        steps = np.concatenate([stop - start >= DISTANCE_EDGES, between >= 1, between >= 2])
        own_side = kernel[:14] if token > first[row, event] else kernel[14:]
        np.testing.assert_allclose(learnt[row, :, event, token], steps @ own_side, atol=1e-4)
