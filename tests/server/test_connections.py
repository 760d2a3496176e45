"""Clients that leave or stall, against a real server on loopback."""

import json
import resource
import socket
import threading
import time
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

pytest.importorskip("fastapi_offline")

from eventx_jax.server import connections, service
from eventx_jax.server.running import build_server
from tests.server.gate import Gate


class Running:
    def __init__(self, port, server, gate, stack):
        self.port, self.server, self.gate, self._stack = port, server, gate, stack

    def connect(self, sent=b""):
        client = self._stack.enter_context(socket.create_connection(("127.0.0.1", self.port), timeout=30))
        client.sendall(sent)
        return client

    def get(self, path):
        return reply(self.connect(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()))

    def has_metric(self, line):
        return line in self.get("/metrics")[1]


@pytest.fixture
def running():
    gate = Gate()
    server = build_server(gate, token=None)
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        with ExitStack() as stack:
            running = Running(listener.getsockname()[1], server, gate, stack)
            thread.start()
            yield running
        gate.opened.set()
        server.should_exit = True
        thread.join()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0.5)
    monkeypatch.setattr(connections, "TICK", 0.05)


def post(text, **fields):
    body = json.dumps({"text": text, **fields})
    return f"POST /extract HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def reply(client):
    with HTTPResponse(client) as response:
        response.begin()
        return response.status, response.read().decode()


def soon(condition):
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_the_queued_work_of_a_client_that_leaves_is_dropped(running):
    large = "a" * service.LARGE  # its lane has one thread
    first = running.connect(post("wait" + large))
    assert running.gate.entered.wait(60)
    leaver = running.connect(post("left" + large))
    assert soon(lambda: not running.has_metric('lane="large"} 0.0'))
    leaver.close()
    assert soon(lambda: running.has_metric('lane="large"} 0.0'))
    last = running.connect(post("last" + large))
    running.gate.opened.set()
    assert (reply(first)[0], reply(last)[0]) == (200, 200)
    assert [text[:4] for batch in running.gate.batches for text in batch] == ["wait", "last"]
    assert running.has_metric('eventx_requests_total{status="499"} 1.0')


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("length", [0, 30, -3], ids=["silent", "headers", "body"])
@pytest.mark.parametrize("after_a_request", [False, True])
def test_a_stalled_client_is_timed_out(running, length, after_a_request):
    client = running.connect()
    if after_a_request:
        client.sendall(post("a"))
        assert reply(client)[0] == 200
    client.sendall(post("b")[:length])
    status, body = reply(client)
    assert (status, client.recv(1)) == (408, b"")
    assert "stalled" in json.loads(body)["detail"]


@pytest.mark.usefixtures("impatient")
def test_a_byte_now_and_then_is_a_stall(running):
    client = running.connect(post("a" * 5000)[:100])

    def send_a_byte():
        client.sendall(b"a")
        time.sleep(0.05)

    with pytest.raises(ConnectionError):
        soon(send_a_byte)


@pytest.mark.usefixtures("impatient")
def test_a_client_that_never_reads_its_reply_is_dropped(running):
    client = running.connect()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.sendall(post("a", padding="a" * 7_900_000))  # more than the system's buffers hold
    assert soon(lambda: running.gate.batches)
    assert soon(lambda: not running.server.server_state.connections)


@pytest.mark.usefixtures("impatient")
def test_a_slow_upload_a_slow_model_and_a_long_lived_connection_are_not_stalls(running):
    client, request = running.connect(), post("wait" * 2500)
    for start in range(0, len(request), 500):
        client.sendall(request[start : start + 500])
        time.sleep(0.05)
    assert running.gate.entered.wait(60)
    time.sleep(1)
    running.gate.opened.set()
    assert reply(client)[0] == 200
    for _ in range(30):
        client.sendall(b"GET /health HTTP/1.1\r\nHost: a\r\n\r\n")
        assert reply(client)[0] == 200
        time.sleep(0.1)


def test_stalled_uploads_keep_nobody_out(running):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 2048), limits[1]))  # both ends are in this process
    for _ in range(513):
        running.connect(post("stalled")[:-3])
    assert soon(lambda: len(running.server.server_state.tasks) == 513)
    assert running.get("/health")[0] == 200
    assert reply(running.connect(post("a")))[0] == 200
