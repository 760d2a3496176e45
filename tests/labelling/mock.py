"""A server on loopback that answers as OpenAI's chat API does, and the docs' schema."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

PAGE = (Path(__file__).parents[2] / "docs/labelling.md").read_text(encoding="utf-8")
SCHEMA = re.search(r"```toml\n(.*?)```", PAGE, re.S)[1]


class Reply(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        return json.loads(self.body["messages"][-1]["content"])["text"]


def completion(content, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason, "logprobs": None}
    return Reply({"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "mock", "choices": [choice]})


def answer(*events):
    return completion(json.dumps({"events": events}))


def error(status, message="Try later"):
    body = {"error": {"message": message, "type": "error", "param": None, "code": None}}
    return Reply(body, status, (("retry-after-ms", "1"),))


def quoted(trigger, context="", type="acquisition", attributes=None, **arguments):
    """An argument is its words, or its words and their context."""
    pairs = {role: given if isinstance(given, tuple) else (given, "") for role, given in arguments.items()}
    return {
        "type": type,
        "trigger": {"text": trigger, "context": context},
        "arguments": [{"role": role, "text": text, "context": around} for role, (text, around) in pairs.items()],
        "attributes": {"negated": False, "modality": None} | (attributes or {}),
    }


def purchases(text):
    found = re.finditer(r"(\w+) bought (\w+)", text)  # Acme bought Birch
    return answer(*(quoted("bought", each[0], buyer=each[1], target=each[2]) for each in found))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(request)
        reply = self.server.reply(request.text)
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        with suppress(OSError):  # the client may have given up
            self.send_response(reply.status)
            for name, value in (("Content-Type", "application/json"), ("Content-Length", len(data)), *reply.headers):
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """Set its `reply` to a function of the text."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.reply = [], purchases
        server.origin = f"http://127.0.0.1:{server.server_port}"
        server.address = f"{server.origin}/v1"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
