"""One OpenAI-compatible server. Text goes to the address that was given, and the key goes nowhere else."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any
from urllib.parse import urlsplit

import httpx2
import msgspec
import openai
from msgspec import Meta, Struct

from eventx_jax.errors import EventXError
from eventx_jax.labelling.answers import Answer, Failure, Outage, Rejection, parse_answer
from eventx_jax.render.terminal import plain

# Not OPENAI_API_KEY, or the key to one service would be sent to any other that the user tried.
KEY_VARIABLE = "EVENTX_LLM_KEY"
KEY = re.compile(r"[A-Za-z0-9._~+/=:|!@#$%^&*-]*")  # sk-proj-4f9A_c; nothing that a message would escape
SHORTEST_SECRET = 8  # a shorter key is a placeholder, such as "none", which an answer may hold by chance
LONGEST_MESSAGE = 300
CONNECT_SECONDS = 10


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(Struct):
    """The `openai` package does not check what it is sent."""

    choices: Annotated[list[_Choice], Meta(min_length=1)]


class Client:
    def __init__(self, address: str, timeout: float, retries: int, proxy: str | None = None) -> None:
        self.address = _checked_address(address)
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not KEY.fullmatch(self._key):
            raise EventXError(f"{KEY_VARIABLE} holds white space, quotes or other characters that no key has")
        if proxy is not None and not _is_web_address(proxy):
            raise EventXError("--proxy takes an address such as http://127.0.0.1:3128")
        # By default it would follow redirects, and the environment's proxies. Only its certificates are wanted.
        http = httpx2.Client(follow_redirects=False, trust_env=False, proxy=proxy, verify=httpx2.create_ssl_context())
        with _without_openai_variables():
            self._openai = openai.OpenAI(
                base_url=self.address,
                api_key=self._key or "unused",
                timeout=httpx2.Timeout(timeout, connect=min(timeout, CONNECT_SECONDS)),
                max_retries=retries,
                http_client=http,
            )

    def close(self) -> None:
        self._openai.close()

    def ask(self, request: dict[str, Any]) -> Answer:
        """Raises a `Failure`, whose message is fit to print."""
        try:
            answer = parse_answer(_content(self._send(request)))
        except Failure as failure:
            message = str(failure).replace(self._key, "[key]") if self._has_secret else str(failure)
            raise type(failure)(plain(message)[:LONGEST_MESSAGE]) from None
        if self._has_secret and self._key in repr(answer):
            raise Failure("the answer holds the key, so it is not kept")
        return answer

    @property
    def _has_secret(self) -> bool:
        return len(self._key) >= SHORTEST_SECRET

    def _send(self, request: dict[str, Any]) -> bytes:
        try:
            return self._openai.chat.completions.with_raw_response.create(
                model=request["model"],
                messages=request["messages"],
                extra_body={name: value for name, value in request.items() if name not in ("model", "messages")},
                extra_headers=None if self._key else {"Authorization": openai.omit},
            ).content
        except openai.APITimeoutError:
            raise Outage("the server did not answer in time; see --timeout") from None
        except openai.APIConnectionError as error:
            raise Outage(f"the server could not be reached ({error.__cause__})") from None
        except openai.APIStatusError as error:
            raise _status_failure(error) from None
        except openai.OpenAIError as error:
            raise Failure(str(error)) from None


def _status_failure(error: openai.APIStatusError) -> Failure:
    status = error.status_code
    if status < 400:
        target = error.response.headers.get("location", "another address")
        return Rejection(f"the server redirects to {target}; if the texts may go there, name it in --llm")
    if status in (401, 403):  # its own message may quote a part of the key
        return Rejection(f"the server refused access (HTTP {status}); put a key that it accepts in {KEY_VARIABLE}")
    if status in (404, 405):
        return Rejection(f"check --llm-model, and --llm, which usually ends in /v1. {error.message}")
    if status in (402, 408, 429) or status >= 500:
        return Outage(error.message)
    return Failure(error.message)


def _content(body: bytes) -> str:
    try:
        choice = msgspec.convert(json.loads(body), _Completion).choices[0]
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise Failure("what the server sent is not a chat completion") from None
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise Failure(f"the model refused: {choice.message.refusal or 'a content filter stopped it'}")
    if choice.finish_reason == "length":
        raise Failure("the answer was cut off; lower --max-characters, or raise --llm-option max_completion_tokens=N")
    if choice.finish_reason not in ("stop", "eos", None):
        raise Failure(f"the answer was not finished ({choice.finish_reason})")
    if not choice.message.content:
        raise Failure("the answer is empty")
    return choice.message.content


def _is_web_address(address: str) -> bool:
    with suppress(ValueError, httpx2.InvalidURL):
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and parts.port != 0 and bool(httpx2.URL(address).host)
    return False


def _checked_address(address: str) -> str:
    """The messages do not repeat it, in case it holds a secret."""
    if not _is_web_address(address):
        raise EventXError("--llm takes the server's whole address, such as http://127.0.0.1:8080/v1")
    if "@" in urlsplit(address).netloc or "?" in address or "#" in address:
        raise EventXError(f"--llm takes an address with no password, ? or #; a key goes in {KEY_VARIABLE}")
    return address.rstrip("/").removesuffix("/chat/completions")


@contextmanager
def _without_openai_variables() -> Iterator[None]:
    """A new client takes keys, an organisation and any other headers from them, and no argument stops all of that."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_")}
    try:
        yield
    finally:
        os.environ.update(hidden)
