"""Answers that have been paid for. They quote the user's texts, so only the user may read them."""

import hashlib
import json
from pathlib import Path
from typing import Any

import msgspec

from eventx_jax.formats.jsonl import to_json
from eventx_jax.labelling.answers import Answer, Failure, parse_answer
from eventx_jax.storage import cache_folder, replacing


class Cache:
    """A file for each answer, named by a digest of the server's address and the whole request."""

    def __init__(self, address: str) -> None:
        self.address, self.folder = address, cache_folder() / "answers"

    def prepare(self) -> None:
        """Before anything is paid for, so that a folder which cannot be used is found out in time."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.chmod(0o700)

    def get(self, request: dict[str, Any]) -> Answer | None:
        """A damaged file counts as no answer."""
        try:
            return parse_answer(self._path(request).read_text(encoding="utf-8"))
        except (FileNotFoundError, UnicodeDecodeError, Failure):
            return None

    def put(self, request: dict[str, Any], answer: Answer) -> None:
        with replacing(self._path(request)) as draft:
            draft.touch(mode=0o600)
            draft.write_bytes(to_json(msgspec.to_builtins(answer)))

    def _path(self, request: dict[str, Any]) -> Path:
        digest = hashlib.sha256(json.dumps([self.address, request], sort_keys=True).encode()).hexdigest()
        return self.folder / f"{digest}.json"
