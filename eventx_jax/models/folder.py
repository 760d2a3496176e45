"""The model folder: model.json, weights.safetensors, and the files that its kind adds. It holds no pickle."""

import codecs
import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, overload

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors import numpy as safetensors

from eventx_jax.errors import EventXError
from eventx_jax.models.model import Arrays, Metadata, Model, model_class
from eventx_jax.storage import FORMAT_VERSION, replacing
from eventx_jax.text.language import Language

PRETRAINED = Path(__file__).parent.parent / "pretrained"
SHIPPED: dict[Language, Path] = {"chinese": PRETRAINED, "english": PRETRAINED / "english"}
SHIPPED_INCIDENTS = {language: folder / "incidents" for language, folder in SHIPPED.items()}
METADATA, WEIGHTS = "model.json", "weights.safetensors"

Kind = TypeVar("Kind", bound=Model)


def save_model(model: Model, folder: Path, borrowing: bool = False) -> None:
    """With `borrowing`, the weights that it shares with the model in the folder above are not stored again."""
    with replacing(folder) as draft:
        draft.mkdir()
        weights = {name: np.ascontiguousarray(each) for name, each in model.write(draft).items()}
        borrowed = _take_shared(weights, folder.parent / WEIGHTS) if borrowing else None
        try:
            safetensors.save_file(weights, draft / WEIGHTS)
        except SafetensorError as error:
            raise EventXError(f"{folder}: the model could not be written, and is as it was ({error})") from None
        checksums = {file.name: checksum(file) for file in sorted(draft.iterdir())}
        stored = {"format_version": FORMAT_VERSION, **msgspec.to_builtins(model.metadata), "checksums": checksums}
        if borrowed:
            stored["borrowed"] = borrowed
        (draft / METADATA).write_bytes(msgspec.json.format(msgspec.json.encode(stored)) + b"\n")
        # The library writes for the owner alone, which would break a folder that is shared.
        (draft / WEIGHTS).chmod((draft / METADATA).stat().st_mode)


def _take_shared(weights: Arrays, lender: Path) -> dict[str, Any]:
    """Remove those that `lender` has too, and return what `_borrowed` needs to find them."""
    lent = safetensors.load_file(lender)
    shared = sorted(name for name in lent.keys() & weights.keys() if np.array_equal(lent[name], weights[name]))
    for name in shared:
        del weights[name]
    return {"weights": shared, "checksum": checksum(lender)}


def _borrowed(folder: Path, borrowed: dict[str, Any]) -> Arrays:
    lender = folder.resolve().parent / WEIGHTS
    if not lender.is_file() or checksum(lender) != borrowed["checksum"]:
        raise EventXError(f"{folder}: it shares weights with the model in the folder above it; copy both together")
    lent = safetensors.load_file(lender)
    return {name: lent[name] for name in borrowed["weights"]}


def checksum(file: Path) -> str:
    """SHA-256. A JSON file counts without its line ends and byte order mark, which git or an editor may change."""
    if file.suffix == ".json":
        content = file.read_bytes().removeprefix(codecs.BOM_UTF8)
        return hashlib.sha256(content.replace(b"\r", b"").replace(b"\n", b"")).hexdigest()
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def find_model(folder: Path) -> Path | None:
    """`folder` itself, or the model in it if it is a run's."""
    return next((each for each in (folder, folder / "model") if (each / METADATA).is_file()), None)


def model_folders(path: Path) -> list[Path]:
    """The model at `path`, or else those in its subfolders."""
    if folder := find_model(path):
        return [folder]
    inside = (find_model(each) for each in sorted(path.glob("*")) if not each.name.startswith("."))
    folders = [each for each in inside if each]
    if not folders:
        raise _not_a_model(path)
    return folders


def _not_a_model(path: Path) -> EventXError:
    return EventXError(
        f"{path}: not a model folder, since it has no {METADATA}; training writes one, as runs/NAME/model"
    )


def read_metadata(folder: Path) -> Metadata:
    with _naming_damage(folder):
        return msgspec.convert(_read_record(folder), Metadata)


@overload
def load_model(path: Path) -> Model: ...


@overload
def load_model(path: Path, kind: type[Kind], otherwise: str = ...) -> Kind: ...


def load_model(path: Path, kind: type[Model] = Model, otherwise: str = "holds another kind of model") -> Model:
    """With `kind`, any other is refused, with the message `otherwise`."""
    if (folder := find_model(path)) is None:
        raise _not_a_model(path)
    with _naming_damage(folder):
        record = _read_record(folder)
        metadata = msgspec.convert(record, Metadata)
        if not issubclass(found := model_class(metadata.settings), kind):
            raise EventXError(f"{path}: {otherwise}")
        for name, expected in record.get("checksums", {}).items():
            if checksum(folder / Path(name).name) != expected:
                raise ValueError(f"{name} does not match its checksum in {METADATA}")
        stored = safetensors.load_file(folder / WEIGHTS)
        if "borrowed" in record:
            stored |= _borrowed(folder, record["borrowed"])
        weights = {name: each.astype(np.float32, copy=False) for name, each in stored.items()}
        return found.read(folder, metadata, weights, record["format_version"])


@contextmanager
def _naming_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except EventXError:
        raise
    except Exception as error:  # tokenizers raises nothing narrower
        raise EventXError(f"{folder}: the model folder is damaged ({error}); copy it again") from None


def _read_record(folder: Path) -> dict[str, Any]:
    """model.json, with the keys of the current format."""
    record = json.loads((folder / METADATA).read_bytes())
    if (version := record["format_version"]) > FORMAT_VERSION:
        raise EventXError(f"{folder}: the model has format {version}, which needs a newer EventX")
    if version == 1:
        record["settings"].pop("imitated_size", None)
        record["languages"] = ["chinese"] if record.pop("chinese", False) else []
        record["schema"]["attributes"] = [["negated", True]] if record["schema"].pop("negation", False) else []
    return record
