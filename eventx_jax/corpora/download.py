"""Find a public corpus on this machine, or fetch it from its pinned commit."""

import hashlib
import io
import logging
import os
import tarfile
from collections.abc import Iterable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

from eventx_jax.errors import EventXError
from eventx_jax.storage import cache_folder, replacing

TIMEOUT_SECONDS = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Archive:
    url: str  # of a .tar.gz
    folder: str  # in it, at any depth


@dataclass(frozen=True)
class Source:
    name: str
    archives: tuple[Archive, ...]
    suffix: str
    checksum: str


def checksum(contents: Iterable[bytes]) -> str:
    """The SHA-256 of the files' sorted digests, one a line. An archive's own can change when it is rebuilt."""
    digests = sorted(hashlib.sha256(content).hexdigest() + "\n" for content in contents)
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def locate(source: Source) -> Path:
    """Look under `$EVENTX_DATA`, then in the cache folder; failing that, download to the latter."""
    if (root := os.environ.get("EVENTX_DATA")) and (folder := Path(root, source.name)).is_dir():
        return folder
    folder = cache_folder() / "data" / source.name
    if not folder.is_dir():
        _download(source, folder)
    return folder


def _download(source: Source, folder: Path) -> None:
    log.info("Downloading the %s corpus to %s", source.name, folder)
    files: dict[Path, bytes] = {}
    try:
        for archive in source.archives:
            files |= _fetch(archive, source.suffix)
    except (OSError, EOFError, HTTPException, tarfile.TarError) as error:
        raise EventXError(_advice(source, f"could not be downloaded ({error})")) from None
    if checksum(files.values()) != source.checksum:
        raise EventXError(_advice(source, "was downloaded, but its checksum is wrong"))
    with replacing(folder) as draft:
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)


def _fetch(archive: Archive, suffix: str) -> dict[Path, bytes]:
    with urlopen(archive.url, timeout=TIMEOUT_SECONDS) as response:
        data = response.read()
    files = {}
    with tarfile.open(fileobj=io.BytesIO(data)) as members:
        for member in members:
            inside = ("/" + member.name.replace("\\", "/")).partition(f"/{archive.folder}/")[2]
            parts = PurePosixPath(inside.lstrip("/")).parts
            wanted = inside.endswith(suffix) and not any(part.startswith(".") for part in parts)
            if wanted and member.isfile() and (content := members.extractfile(member)):
                files[Path(archive.folder, *parts)] = content.read()
    return files


def _advice(source: Source, problem: str) -> str:
    steps = "".join(f"\n  the folder {archive.folder} of {archive.url}" for archive in source.archives)
    return (
        f"the {source.name} corpus {problem}. Put these in a folder named {source.name}, "
        f"and set EVENTX_DATA to its parent:{steps}\nOr train offline on the demo corpus: --config configs/demo.py"
    )
