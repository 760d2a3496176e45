"""Where texts and the key go. Every address here is that of one of the test's own two servers."""

import logging
import os
from pathlib import Path

import pytest

from eventx_jax.cli import parse
from tests.labelling.mock import Reply, answer, completion, error, purchases, quoted

TEXT, KEY = "Acme bought Birch.", "sk-invented-0123456789"


def test_there_is_no_default_address(label, elsewhere, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", elsewhere.address)
    with pytest.raises(SystemExit):
        parse(["label", "--schema", "schema.toml", "--llm-model", "mock"])
    for address in ("", elsewhere.address.removeprefix("http://")):
        assert "--llm takes the server's whole address" in label([TEXT], "--llm", address).errors
    assert elsewhere.requests == []


def test_the_environment_neither_diverts_a_request_nor_adds_to_it(label, server, elsewhere, monkeypatch):
    for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, elsewhere.origin)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}")
    assert label([TEXT]).status == 0
    (request,) = server.requests
    assert (KEY in str(request), "authorization" in request.headers, elsewhere.requests) == (False, False, [])
    assert os.environ["OPENAI_API_KEY"] == KEY


def test_a_proxy_is_used_when_it_is_named(label, server, elsewhere):
    assert label([TEXT], "--proxy", elsewhere.origin).status == 0
    assert [request.path for request in elsewhere.requests] == [f"{server.address}/chat/completions"]


def test_a_redirect_is_not_followed(label, server, elsewhere):
    server.reply = lambda text: Reply(b"", 307, (("Location", f"{elsewhere.address}/chat/completions"),))
    outcome = label([TEXT])
    assert (outcome.status, elsewhere.requests) == (1, [])
    assert f"redirects to {elsewhere.address}" in outcome.errors


def test_the_key_is_sent_but_never_stored_or_shown_even_if_echoed(label, server, monkeypatch, caplog):
    monkeypatch.setenv("EVENTX_LLM_KEY", f"{KEY}\n")
    caplog.set_level(logging.DEBUG)
    replies = {
        TEXT: purchases(TEXT),
        "a": error(400, "." * 270 + KEY),
        "b": completion(None, refusal=KEY),
        "c": answer(quoted(KEY)),
        "d": completion(f'{{"events": [], "{KEY}": 1}}'),
        "e": error(401, f"Incorrect API key provided: {KEY[:8]}***"),
    }
    server.reply = replies.get
    outcome = label(replies, "-o", "out.jsonl")
    assert [request.headers["authorization"] for request in server.requests] == [f"Bearer {KEY}"] * 6
    stored = "".join(path.read_text() for path in Path().rglob("*") if path.is_file())
    assert "Birch" in stored
    assert KEY[:8] not in outcome.errors + caplog.text + stored


def test_a_secret_in_the_wrong_place_is_refused_and_not_repeated(label, server, monkeypatch):
    addresses = server.address.replace("//", f"//me:{KEY}@"), f"{server.address}?key={KEY}"
    outcomes = [label([TEXT], "--llm", address) for address in addresses]
    monkeypatch.setenv("EVENTX_LLM_KEY", f"{KEY}\nmore")
    outcomes.append(label([TEXT]))
    assert [(each.status, KEY in each.errors) for each in outcomes] == [(1, False)] * 3
    assert server.requests == []


def test_the_cache_is_private_and_its_place_is_said(label):
    folder = Path("cache/answers").resolve()
    folder.mkdir(mode=0o755, parents=True)
    assert str(folder) in label([TEXT]).errors
    assert [path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())] == [0o700, 0o600]
