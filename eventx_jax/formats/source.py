"""One input, wherever it comes from: a file, a member of an archive, a pipe or a request. Every reader takes one."""

import bz2
import codecs
import gzip
import io
import lzma
import math
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.text import CUT_SHORT, DAMAGED, MARK_DAMAGE, encoding_of

BLOCK_BYTES = 1 << 20
HEAD_BYTES = 1 << 16  # enough to tell a format by
MOST_HELD = 1 << 30  # characters or bytes, of whatever must be read whole
# Real text packs by ten or twenty times. Only a mistake or a trap packs by a thousand.
ANY_MAY_UNPACK_TO, MOST_GROWTH = 50_000_000, 100

# Each takes an open file and a mode. With no name or time in it, a gzip file is the same each time.
COMPRESSIONS: dict[str, Callable[..., Any]] = {
    ".gz": lambda stream, mode: gzip.GzipFile("", mode, 6, stream, mtime=0),
    ".bz2": bz2.BZ2File,
    ".xz": lzma.LZMAFile,
}
GZIP_MAGIC = b"\x1f\x8b"
UNPACKING_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class Record(NamedTuple):
    place: str  # the file, and the line or record in it
    document: Document


@dataclass(frozen=True)
class Options:
    """What the user has said about the inputs. Whatever is None is recognised from each."""

    labelled: bool = True  # whether events are wanted
    plain: bool = False  # whether formats that hold none are wanted
    form: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    date: str | None = None  # of the reports that have none
    most_held: int = MOST_HELD
    joins_titles: bool = False  # to their texts, even with no `title_column`
    gives_ids: bool = False  # to the records that have none: each one's place


FOR_EXTRACTION = Options(labelled=False, plain=True)
FOR_INCIDENTS = Options(labelled=False, plain=True, joins_titles=True, gives_ids=True)


def suffix_of(name: str | PurePath) -> str:
    """In lower case, and under any compression: `.csv` for `a.CSV.gz`."""
    path = PurePath(str(name).lower())
    return PurePath(path.stem).suffix if path.suffix in COMPRESSIONS else path.suffix


@dataclass
class Source:
    name: str
    opener: Callable[[], AbstractContextManager[IO[bytes]]]
    options: Options
    notes: Notes
    stored_bytes: float = math.inf  # as compressed
    beside: Callable[[str], "Source | None"] = lambda suffix: None  # the file of the same name with that suffix
    _open: ExitStack = field(default_factory=ExitStack)

    @classmethod
    def of_file(cls, path: Path, options: Options, notes: Notes) -> "Source":
        def beside(suffix: str) -> Source | None:
            files = path.with_suffix(suffix), path.with_suffix(suffix.upper())
            return next((cls.of_file(file, options, notes) for file in files if file.is_file()), None)

        size = path.stat().st_size if path.is_file() else math.inf
        return cls(str(path), lambda: path.open("rb"), options, notes, size, beside)

    def again(self) -> "Source":
        """To look into a file or a member of an archive, and leave this one unread."""
        return replace(self, _open=ExitStack())

    def __enter__(self) -> "Source":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._open.close()
        if isinstance(error, UNPACKING_ERRORS):
            raise EventXError(f"a damaged compressed file ({error})") from None

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @property
    def most_held(self) -> int:
        """The limit on what may be read from it at once."""
        return int(min(self.options.most_held, max(ANY_MAY_UNPACK_TO, MOST_GROWTH * self.stored_bytes)))

    def too_large(self, what: str, limit: int, unit: str = "characters") -> EventXError:
        return EventXError(f"{what} has over {limit:,} {unit}, which is the limit; split it")

    @cached_property
    def _stream(self) -> IO[bytes]:
        stream = self._open.enter_context(self.opener())
        suffix = PurePath(self.name).suffix.lower()
        if not suffix and isinstance(stream, io.BufferedReader) and stream.peek(2).startswith(GZIP_MAGIC):
            suffix = ".gz"  # a pipe has no name to say so
            self.stored_bytes = 0  # nor a size, so it has the least limit
        if unpack := COMPRESSIONS.get(suffix):
            return self._open.enter_context(unpack(stream, "rb"))
        return stream

    @cached_property
    def head(self) -> bytes:
        return self._stream.read(HEAD_BYTES)

    @cached_property
    def opening(self) -> str:
        """The first of its text, for telling formats apart. Empty if it is not text."""
        try:
            encoding = self.options.encoding or encoding_of(self.head)
        except EventXError:
            return ""
        return self.head.decode(encoding, "replace").lstrip("\ufeff")

    def _byte_blocks(self) -> Iterator[bytes]:
        block = self.head + self._stream.read(BLOCK_BYTES)
        while block:
            yield block
            block = self._stream.read(BLOCK_BYTES)

    def blocks(self) -> Iterator[str]:
        """Its text in pieces, with `DAMAGED` for bytes that are no character. It can be read only once."""
        decoder, at_start = None, True
        for block in self._byte_blocks():
            if decoder is None and block.isascii() and b"\0" not in block and not self.options.encoding:
                text = block.decode()  # which says nothing of the encoding
            else:
                decoder = decoder or codecs.getincrementaldecoder(self.encoding(block))(MARK_DAMAGE)
                text = decoder.decode(block)
            yield text.removeprefix("\ufeff") if at_start else text
            at_start = False
        if decoder:
            yield decoder.decode(b"", final=True)

    def encoding(self, sample: bytes) -> str:
        encoding = self.options.encoding or encoding_of(sample)
        if not self.options.encoding and encoding not in ("utf-8", "utf-16"):  # the second has a mark that says so
            self.notes.guess(f"the encoding is {encoding} (--encoding names another)", self.name)
        return encoding

    def decode(self, data: bytes) -> str:
        """A cell of it that holds bytes."""
        text = data.decode(self.encoding(data), MARK_DAMAGE)
        if DAMAGED in text:
            raise EventXError(CUT_SHORT)
        return text

    def lines(self) -> Iterator[str]:
        """With their ends, which may be LF, CRLF or CR."""
        unfinished: list[str] = []
        held = 0
        for block in self.blocks():
            end = max(block.rfind("\n"), block.rfind("\r", 0, -1)) + 1  # a CR at the very end may be half of a CRLF
            if end:
                yield from io.StringIO("".join([*unfinished, block[:end]]), newline="")
                unfinished, held = [], 0
            unfinished.append(block[end:])
            held += len(block) - end
            if held > self.most_held:
                raise self.too_large("a line", self.most_held)
        yield from io.StringIO("".join(unfinished), newline="")

    def text(self, limit: int = MOST_HELD) -> str:
        """All of it, which must be whole."""
        pieces, held, limit = [], 0, min(limit, self.most_held)
        for block in self.blocks():
            pieces.append(block)
            held += len(block)
            if held > limit:
                raise self.too_large("the text", limit)
        text = "".join(pieces)
        if (damage := text.find(DAMAGED)) >= 0:
            line = text.count("\n", 0, damage) + 1
            raise EventXError(f"line {line} {CUT_SHORT}")
        return text

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For a format that is not read from start to end. Anything but a file on disk is copied to one."""
        if isinstance(self._stream, (io.BufferedReader, io.BytesIO)) and self._stream.seekable():
            self.stored_bytes = min(self.stored_bytes, self._stream.seek(0, io.SEEK_END))
            self._stream.seek(0)
            yield self._stream
            return
        with tempfile.TemporaryFile() as copy:
            for block in self._byte_blocks():
                copy.write(block)
                if copy.tell() > self.most_held:
                    raise self.too_large("the file", self.most_held, "bytes")
            self.stored_bytes = min(self.stored_bytes, copy.tell())
            copy.seek(0)
            yield copy


@contextmanager
def readable_as(kind: str) -> Iterator[None]:
    """Round a library's parser, which passes on whatever its own parts raise."""
    try:
        yield
    except EventXError:
        raise
    except Exception as error:
        cause = str(error)[:200] or type(error).__name__
        raise EventXError(f"not a readable {kind} ({cause}); save it again, with no password") from None
