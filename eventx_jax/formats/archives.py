"""Zip files: archives of inputs, and the packages that Word and Excel save. Nothing is unpacked to disk by name."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from eventx_jax.errors import EventXError
from eventx_jax.formats.source import BLOCK_BYTES, MOST_GROWTH, Source, suffix_of
from eventx_jax.formats.text import encoding_of

MAGIC = b"PK\x03\x04"
ANY_MAY_UNPACK_TO = 500_000_000  # bytes in all; members are streamed, so this limits time, not memory
ENCRYPTED, NAMED_IN_UTF8 = 0x1, 0x800  # a member's flags
OFFICE_PARTS = (b"[Content_Types]", b"_rels/", b"docProps/", b"customXml/", b"word/", b"xl/")
MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".emf", ".wmf", ".bin", ".mp4", ".odttf")


@contextmanager
def unpack_zip(source: Source) -> Iterator[dict[PurePosixPath, Source]]:
    """Its members, by paths that begin with its own."""
    with source.seekable() as stream, zipfile.ZipFile(stream) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        limit = int(max(ANY_MAY_UNPACK_TO, MOST_GROWTH * source.stored_bytes))
        if sum(entry.file_size for entry in entries) > limit:
            raise source.too_large("unpacked, it", limit, "bytes")
        members: dict[PurePosixPath, Source] = {}

        def beside(path: PurePosixPath, suffix: str) -> Source | None:
            return members.get(path.with_suffix(suffix)) or members.get(path.with_suffix(suffix.upper()))

        for entry, name in zip(entries, _names(entries), strict=True):
            path = PurePosixPath(f"{source.name}/{name}")
            if suffix_of(name) == ".zip":
                source.notes.lose("archives inside an archive", str(path))
            elif path in members:
                source.notes.lose("further members of an archive with one name", str(path))
            else:
                opener, stored = partial(_open, archive, entry), min(entry.compress_size, source.stored_bytes)
                members[path] = Source(str(path), opener, source.options, source.notes, stored, partial(beside, path))
        yield members


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in its local encoding, and the library reads any unflagged name as cp437."""
    raw = {entry: entry.filename.encode("cp437", "replace") for entry in entries if not entry.flag_bits & NAMED_IN_UTF8}
    try:
        encoding = encoding_of(b"\n".join(raw.values()))
    except EventXError:
        encoding = "cp437"
    names = (raw[entry].decode(encoding, "replace") if entry in raw else entry.filename for entry in entries)
    return [name.replace("\\", "/") for name in names]


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & ENCRYPTED:
        raise EventXError("has a password; unpack it first")
    # The library unpacks the other methods with no limit on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise EventXError("is packed by an unusual method; unpack it first")
    return archive.open(entry)


def is_zip(source: Source) -> bool:
    return source.head.startswith(MAGIC)


def is_package(source: Source, folder: str) -> bool:
    """Whether it is one of Office's zip files, with the parts that one program keeps in `folder`."""
    # An archive of such files shows their parts too, but opens with a name of its own.
    is_office = is_zip(source) and source.head.startswith(OFFICE_PARTS, 30)
    return is_office and bool(re.search(rb"PK\x03\x04.{26}%b/" % folder.encode(), source.head, re.DOTALL))


def check_package(stream: IO[bytes], source: Source, most_tags: float) -> None:
    """Measure what a library would unpack, a block at a time: a zip file's own account of its sizes may be false."""
    size = tags = 0
    with zipfile.ZipFile(stream) as archive:
        for entry in archive.infolist():
            with _open(archive, entry) as member:
                while block := member.read(BLOCK_BYTES):
                    size += len(block)
                    tags += 0 if entry.filename.lower().endswith(MEDIA) else block.count(b"<")
                    if size > source.most_held:
                        raise source.too_large("unpacked, it", source.most_held, "bytes")
                    if tags > most_tags:
                        raise source.too_large("it", int(most_tags), "XML tags")
