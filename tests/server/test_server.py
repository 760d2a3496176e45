import gzip
import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.cli.incidents import EXAMPLE
from eventx_jax.models.folder import SHIPPED_INCIDENTS
from tests.samples import EVENTX, without_scores

pytest.importorskip("fastapi_offline")
httpx = pytest.importorskip("httpx")

TEXT = "昨晚，城东一仓库起火，2人受伤。"
TOKEN = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def server(demo_run):
    """Its address, and its process."""
    command = [*EVENTX, "serve", "--model", demo_run, "--port", "0"]
    environment = os.environ | {"EVENTX_TOKEN": "sesame"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(line.split()[-1] for line in process.stderr if line.startswith("Listening")), process
        finally:
            process.kill()


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server[0], headers=TOKEN, trust_env=False, timeout=120) as opened:
        yield opened


def test_concurrent_clients_get_their_own_events(server, client, demo_run):
    assert server[0].startswith("http://127.0.0.1:")
    records = [{"id": number, "text": "啊。" * number + TEXT, "page": [number]} for number in range(64)]
    with ThreadPoolExecutor(32) as pool:
        replies = list(pool.map(lambda record: client.post("/extract", json=record).json(), records))
    batch = client.post("/extract/batch", json={"documents": records}).json()["documents"]
    expected = list(map(without_scores, ex.load(demo_run).pipe(map(ex.Document.from_dict, records))))
    assert all(each["events"] for each in expected)
    for found in (replies, batch):
        assert [without_scores(ex.Document.from_dict(each)) for each in found] == expected
    assert "eventx_documents_total 128.0" in client.get("/metrics").text


def test_incidents_are_merged_as_in_python_by_a_model_that_is_loaded_on_demand(client):
    articles = [json.loads(line) | {"id": None} for line in EXAMPLE.read_bytes().splitlines()]
    reply = client.post("/incidents", json={"documents": articles}).json()
    assert [[each["id"] for each in row["sources"]] for row in reply["incidents"]] == [[2, 0], [3], [4]]
    assert reply == {"incidents": ex.incidents(articles)}
    assert client.post("/incidents", json={"documents": []}).json() == {"incidents": []}
    [note] = client.post("/incidents", json={"documents": [{"text": "Большой пожар."}]}).json()["notes"]
    assert "does not read: 14" in note


@pytest.mark.parametrize(("option", "finds_incidents"), [("", False), ("--incidents", True), ("--model", True)])
def test_the_model_that_is_ready_at_the_start_may_be_one_of_incidents(option, finds_incidents, monkeypatch):
    calls = []
    monkeypatch.setattr("eventx_jax.server.running.serve", lambda *arguments: calls.append(arguments[4]))
    arguments = [option, str(SHIPPED_INCIDENTS["chinese"])] if option == "--model" else option.split()
    assert (main(["serve", *arguments]), calls) == (0, [finds_incidents])


def test_a_file_is_read_as_the_command_reads_it_and_notes_come_with_the_reply(client):
    table = f"编号,正文\n1,{TEXT}The fire is out.\n2,啊\n".encode("gbk")
    reply = client.post("/extract/file?name=news.csv", content=table).json()
    first, second = reply["documents"]
    assert [each["trigger"]["text"] for each in first["events"]] == ["起火", "受伤"]
    assert (first["unread_text"], second["编号"]) == ([{"start": 16, "end": 32}], "2")
    assert ["gb18030" in reply["notes"][0], "'正文'" in reply["notes"][1], "read: 16" in reply["notes"][2]] == [
        True
    ] * 3
    reply = client.post("/extract/file?from=csv&to=tsv", content=table)
    assert (reply.headers["content-type"].split(";")[0], reply.text.count("\n")) == ("text/tab-separated-values", 3)
    assert "have no row: 1" in json.loads(reply.headers["eventx-notes"])[-1]


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("/extract", b"{", 400, "not JSON"),
        ("/extract", b"\xff\xfe\xfd", 400, "not JSON"),
        ("/extract", b"[" * 100_000, 400, "recursion"),
        ("/extract", b'{"text": "a", "n": NaN}', 400, "finite"),
        ("/extract", b'{"\\ud83d": 1}', 422, 'no "text"'),
        ("/extract", b'{"text": 1}', 422, "Expected `str`"),
        ("/extract", b" " * 8_000_001, 413, "8,000,000 bytes"),
        ("/extract", iter([b" " * 4_100_000] * 2), 413, "8,000,000 bytes"),
        ("/extract", json.dumps({"text": "a" * 1_000_001}), 413, "1,000,000 characters"),
        ("/extract/batch", b'[{"text": "a"}]', 422, '"documents"'),
        ("/extract/batch", b'{"documents": [{"text": "a"}, 3]}', 422, "documents[1]"),
        ("/incidents", b'{"text": "a"}', 422, '"documents"'),
        ("/incidents", json.dumps({"documents": [{"text": "a", "title": "b" * 999_999}]}), 413, "1,000,000 characters"),
        ("/page/events", b'{"files": [{"name": "a", "content": "%"}]}', 422, "base64"),
        ("/page/incidents", b'{"text": "a", "date": "soon"}', 422, "year first"),
        ("/extract/file?from=klingon", b"a", 422, "'docx'"),
        ("/extract/file?name=a.pdf", b"a", 422, "a.pdf: not a readable PDF"),
        ("/extract/file?name=a.csv.gz", gzip.compress(b"text\n" + b"a\n" * 9_000_000), 413, "1,000 documents"),
    ],
    ids=range(18),
)
def test_a_bad_request_is_told_why(client, path, body, status, message):
    reply = client.post(path, content=body)
    assert (reply.status_code, message in reply.json()["detail"]) == (status, True)


def test_the_token_is_needed_for_all_but_health_and_the_pages(client):
    wrong = {"Authorization": "Bearer sésame".encode()}
    routes = "/extract", "/extract/batch", "/incidents", "/page/events"
    posts = [client.post(path, json={"text": TEXT}, headers=wrong) for path in routes]
    gets = [client.get(path, headers=wrong) for path in ("/metrics", "/health", "/", "/docs")]
    assert [each.status_code for each in posts + gets] == [401, 401, 401, 401, 401, 200, 200, 200]


def test_it_will_not_listen_beyond_loopback_without_a_token(monkeypatch, capsys):
    monkeypatch.delenv("EVENTX_TOKEN", raising=False)
    assert main(["serve", "--host", "0.0.0.0", "--model", "absent"]) == 1
    assert "needs a token" in capsys.readouterr().err


def test_schemathesis_finds_no_fault(server, tmp_path):
    pytest.importorskip("schemathesis")
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{server[0]}/openapi.json",
        "-H",
        "Authorization: Bearer sesame",
    ]
    command += ["--checks", "not_a_server_error,response_schema_conformance,status_code_conformance"]
    done = subprocess.run(
        [*command, "--seed", "0", "--max-examples", "40"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout


def test_both_pages_work_with_no_network(server, tab):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(server[0])
    tab.fill("textarea", TEXT + "<img src=x>")
    tab.click("button[value=events]")
    tab.fill("input[type=password]", "sesame")
    assert "token" in tab.text_content(".problem")
    tab.click("button[value=events]")
    assert (tab.text_content(".text"), tab.text_content("mark")) == (TEXT + "<img src=x>", "起火")
    tab.goto(server[0] + "/docs")
    tab.wait_for_selector("[data-path='/extract/batch']")
    assert [url for url in requests if not url.startswith((server[0], "data:"))] == []


def test_sigterm_drains_and_no_text_was_logged(server, client):
    client.post("/extract?text=secret", json={"id": "secret", "text": "A secret, and not in Chinese."})
    with ThreadPoolExecutor(2) as pool:
        pending = [pool.submit(client.post, "/extract", json={"text": TEXT * 6000}) for _ in range(2)]
        while 'eventx_waiting_characters{lane="large"} 0.0' in client.get("/metrics").text:
            assert not pending[0].done() or not pending[1].done()
            time.sleep(0.005)
        server[1].send_signal(signal.SIGTERM)
        assert [len(each.result().json()["events"]) for each in pending] == [12000] * 2
    assert server[1].wait(30) == 0
    assert not re.search("secret|起火", server[1].stderr.read())
