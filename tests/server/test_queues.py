import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import eventx_jax as ex
from eventx_jax.programs import Program

pytest.importorskip("fastapi_offline")

from fastapi.testclient import TestClient

from eventx_jax.server import app, service
from eventx_jax.server.batcher import Lane
from tests.server.gate import Gate


def test_requests_that_wait_together_run_together_and_fail_apart():
    gate = Gate()
    lane = Lane(gate.extract, threads=1, batch=1000, room=1000)
    lane.submit([ex.Document(text="wait")])
    gate.entered.wait(60)
    first, bad, last = (lane.submit([ex.Document(text=text)]) for text in ("a", "poison", "b"))
    gate.opened.set()
    assert [each.result(60)[0][:12] for each in (first, last)] == [b'{"text": "a"', b'{"text": "b"']
    assert (gate.batches[1], type(bad.exception())) == (["a", "poison", "b"], ValueError)


def test_huge_documents_fill_their_own_queue_and_starve_nobody(monkeypatch, caplog):
    gate, huge = Gate(), {"text": "wait" * service.LARGE}
    monkeypatch.setattr(service, "LARGE_ROOM", 5 * service.LARGE)
    with TestClient(app.build_app(gate), base_url="http://localhost") as client, ThreadPoolExecutor(2) as pool:
        try:
            # One at a time: the second would be refused if it came before the first had left the queue.
            pending = [pool.submit(client.post, "/extract", json=huge)]
            assert gate.entered.wait(60)
            pending.append(pool.submit(client.post, "/extract", json=huge))
            while 'lane="large"} 0.0' in client.get("/metrics").text and not pending[1].done():
                time.sleep(0.01)
            refused = client.post("/extract", json=huge)
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
            assert client.post("/extract", json={"text": "small"}).status_code == 200
            assert client.post("/extract", json={"text": "poison"}).status_code == 500
        finally:
            gate.opened.set()
        assert [each.result().status_code for each in pending] == [200, 200]
    assert "Extraction failed: ValueError\n" in caplog.text


def test_incidents_have_their_own_queues_and_their_model_loads_once_and_holds_up_nobody(monkeypatch):
    gate, loads, huge = Gate(), [], {"documents": [{"text": "wait" * service.LARGE}]}
    monkeypatch.setattr(service, "LARGE_ROOM", 5 * service.LARGE)
    monkeypatch.setattr(app, "load_incidents", lambda: loads.append(gate) or gate)
    with TestClient(app.build_app(Gate()), base_url="http://localhost") as client, ThreadPoolExecutor(2) as pool:
        try:
            assert (client.post("/extract", json={"text": "a"}).status_code, loads) == (200, [])
            pending = [pool.submit(client.post, "/incidents", json=huge)]
            assert gate.entered.wait(60)
            pending.append(pool.submit(client.post, "/incidents", json=huge))
            while 'lane="incidents_large"} 0.0' in client.get("/metrics").text and not pending[1].done():
                time.sleep(0.01)
            assert client.post("/incidents", json=huge).status_code == 503
            assert client.post("/extract", json={"text": "a" * 4 * service.LARGE}).status_code == 200
        finally:
            gate.opened.set()
        assert ([each.result().json() for each in pending], loads) == ([{"incidents": []}] * 2, [gate])


def test_a_fault_outside_the_model_logs_no_text_either(monkeypatch, caplog):
    def failing(records, batch):
        raise KeyError(records[0]["text"])

    monkeypatch.setattr(app, "to_documents", failing)
    client = TestClient(app.build_app(Gate()), base_url="http://localhost")
    assert client.post("/extract", json={"text": "secret"}).status_code == 500
    assert "Extraction failed: KeyError\n" in caplog.text
    assert "secret" not in caplog.text


def test_bodies_share_a_limit_and_give_their_room_back(monkeypatch):
    gate, padding = Gate(), "a" * 600
    monkeypatch.setattr(service, "BODY_ROOM", 1000)
    with TestClient(app.build_app(gate), base_url="http://localhost") as client, ThreadPoolExecutor(1) as pool:
        try:
            pending = pool.submit(client.post, "/extract", json={"text": "wait", "padding": padding})
            assert gate.entered.wait(60)
            assert client.post("/extract", json={"text": padding}).status_code == 503
            assert client.get("/health").status_code == 200
        finally:
            gate.opened.set()
        assert pending.result().status_code == 200
        assert client.post("/extract", json={"text": padding}).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Host": "[::1]:80"}, 200),
        ({"Host": "a.test"}, 403),
        ({"Origin": "http://a.test"}, 403),
    ],
)
def test_without_a_token_other_sites_pages_are_refused(headers, status):
    client = TestClient(app.build_app(SimpleNamespace(extract=list)), base_url="http://localhost")
    assert client.post("/extract", json={"text": "a"}, headers=headers).status_code == status


def test_nothing_compiles_after_the_warm_up(span_run, monkeypatch):
    extractor, compiles, load = ex.load(span_run), [], Program._load
    monkeypatch.setattr(Program, "_load", lambda *arguments: compiles.append(arguments) or load(*arguments))
    extractor.finder.warm_up()
    assert compiles
    compiles.clear()
    for repeats in (1, 9, 40, 300):
        assert extractor("城东仓库起火。" * repeats).events
        extractor("起火受伤" * repeats)
    assert compiles == []
