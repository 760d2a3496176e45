"""A run's folder: what it was started with, how far it got, and its checkpoints."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eventx_jax.config import RunSettings
from eventx_jax.corpora import Splits
from eventx_jax.corpora.packaged import data_path
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.incident import INCIDENTS
from eventx_jax.storage import FORMAT_VERSION, locked, recover, replacing

MATERIALS = {"teacher": "the teacher", "text": "the unlabelled text", "extra_path": "the extra gold"}


class RunRecord(Struct):
    format_version: int
    settings: RunSettings
    data: str  # a digest of train and dev
    finished: bool = False
    distilled_from: dict[str, str] = {}  # a digest of what each of these `distill` settings names


def digest(splits: Splits) -> str:
    """It covers each set's weight, and what the set labels."""
    groups = [split for each in splits.sets() for split in (each.train, each.dev)]
    documents = digest_documents(*groups)
    if splits.of_incidents:
        labels = [document.fields[INCIDENTS] for group in groups for document in group]
        documents = hashlib.sha256(json.dumps([documents, labels]).encode()).hexdigest()
    if not (splits.others or splits.coverage.names):
        return documents
    described = [documents, [(sorted(each.coverage.names), each.weight) for each in splits.sets()]]
    return hashlib.sha256(json.dumps(described).encode()).hexdigest()


def digest_documents(*groups: Sequence[Document]) -> str:
    hashed = hashlib.sha256()
    for documents in groups:
        for document in documents:
            parts = [document.text, document.events, document.relations]
            hashed.update(json.dumps(msgspec.to_builtins(parts)).encode())
        hashed.update(b"\n")
    return hashed.hexdigest()


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.model = path / "model"
        self.first_round = path / "first_round"  # the run whose model then teaches itself on unlabelled text
        self.checkpoints = path / "checkpoints"
        self.metrics = path / "metrics.jsonl"
        self.curves = path / "curves.png"
        self._record = path / "run.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        with locked(self.path, f"{self.path}: another run is training here; wait, or pass another --workdir"):
            recover(self.path)
            yield

    def read(self) -> RunRecord | None:
        if not self._record.is_file():
            return None
        try:
            record = json.loads(self._record.read_bytes())
            if record["format_version"] > FORMAT_VERSION:
                raise ValueError(f"it has format {record['format_version']}")
            if record["format_version"] == 1:
                record["settings"]["model"].pop("imitated_size", None)
                record["settings"]["data"]["attributes"] = "negated"
            return msgspec.convert(record, RunRecord)
        except (KeyError, TypeError, ValueError) as error:
            raise EventXError(f"{self._record}: damaged, or from a newer EventX ({error})") from None

    def as_begun(self, settings: RunSettings) -> RunSettings:
        """A run goes on without what was added to EventX after it began. Format 1 learnt no attribute but negation."""
        stored = self.read()
        if stored is None or type(stored.settings.model) is not type(settings.model):
            return settings
        named = json.loads(self._record.read_bytes())["settings"]
        for section in ("model", "train"):
            then = msgspec.structs.asdict(getattr(stored.settings, section))
            defaults = {name: value for name, value in then.items() if name not in named[section]}
            settings = replace(settings, **{section: replace(getattr(settings, section), **defaults)})
        if stored.format_version == 1:
            settings = replace(settings, data=replace(settings.data, attributes=stored.settings.data.attributes))
        return settings

    def write(self, record: RunRecord) -> None:
        with replacing(self._record) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(record)) + b"\n")

    def claim(self, settings: RunSettings, splits: Splits) -> RunRecord:
        """Return the record of this very run. Refuse a folder that holds the results of any other."""
        wanted, stored = RunRecord(FORMAT_VERSION, settings, digest(splits)), self.read()
        results = [path for path in (self.model, self.metrics, self.curves) if path.exists()]
        results += self.checkpoints.glob("*")
        if not results:
            self.write(wanted)
            return wanted
        if stored is None:
            raise EventXError(f"{self.path}: holds {results[0].name} but is not a run's folder; pass another --workdir")
        changes = _changes(stored.settings, settings)
        if stored.data != wanted.data:
            changes.append("the data has changed")
        self._refuse_changes(stored, changes)
        return stored

    def claim_materials(self, record: RunRecord, digests: dict[str, str]) -> RunRecord:
        """Note what a distillation learns from. Refuse to go on if it began with anything else."""
        changes = [
            f"{MATERIALS[name]} (distill.{name}) has changed"
            for name, now in digests.items()
            if record.distilled_from.get(name, now) != now
        ]
        self._refuse_changes(record, changes)
        if not record.finished and record.distilled_from != digests:
            record = replace(record, distilled_from=digests)
            self.write(record)
        return record

    def _refuse_changes(self, stored: RunRecord, changes: list[str]) -> None:
        if changes:
            raise EventXError(
                f"{self.path}: holds a {'finished' if stored.finished else 'stopped'} run that differs from this one: "
                f"{'; '.join(changes)}. Pass another --workdir, or delete the folder to start again"
            )

    def write_metrics(self, history: list[dict[str, Any]]) -> None:
        with replacing(self.metrics) as draft:
            draft.write_text("".join(json.dumps(line) + "\n" for line in history))


def _changes(stored: RunSettings, wanted: RunSettings) -> list[str]:
    old, new = msgspec.to_builtins(stored), msgspec.to_builtins(wanted)
    if old["model"]["network"] != new["model"]["network"]:
        return [f"it trains the {old['model']['network']} network"]
    # The data may move, since its digest is compared instead.
    return [
        f"{section}.{name} was {old[section][name]!r}, now {value!r}"
        for section in ("model", "train", "distill")
        for name, value in new[section].items()
        if old[section][name] != value
        and not (name == "extra_path" and data_path(old[section][name]) == data_path(value))
    ]
