"""Read a file or a folder, whatever its format."""

import gzip
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from eventx_jax.document import MAX_CHARACTERS, Document
from eventx_jax.errors import EventXError
from eventx_jax.formats import timeml
from eventx_jax.formats.brat.reading import beside, read_brat
from eventx_jax.formats.cec import read_cec
from eventx_jax.formats.jsonl import STARTS_AS_JSON, json_values
from eventx_jax.formats.notes import Notes, Record
from eventx_jax.formats.records import SHAPES, read_records
from eventx_jax.formats.tables import read_delimited, read_workbook
from eventx_jax.formats.text import MAX_BYTES, Stream, text_blocks
from eventx_jax.formats.xml import parse_xml

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
FORM_SUFFIXES = dict.fromkeys(SHAPES, JSON_SUFFIXES) | {
    "cec": (".xml",),
    "timeml": (".tml", ".xml"),
    "brat": (".ann",),
    "text": (".txt",),
    "csv": (".csv", ".tsv"),
    "xlsx": (".xlsx",),
    "parquet": (".parquet",),
}
LABELLED_SUFFIXES = (*JSON_SUFFIXES, ".xml", ".tml", ".ann", ".parquet")
SUFFIXES = (*LABELLED_SUFFIXES, ".txt", ".csv", ".tsv", ".xlsx")
FORM_OF_SUFFIX = {suffix: form for form in ("brat", "csv", "xlsx", "parquet") for suffix in FORM_SUFFIXES[form]}
UNREAD = dict.fromkeys((".xls", ".ods"), ".xlsx or CSV") | dict.fromkeys((".doc", ".docx", ".pdf"), "plain text")


def read(
    path: str | Path, labelled: bool = True, *, form: str | None = None, text_column: str | None = None
) -> Iterator[Document]:
    """The documents in a file, or in the files under a folder. `form` overrides the format that each seems to have.

    Unless `labelled`, plain text and tables are read too, and any events in JSON are ignored.
    """
    reader = Reader(labelled=labelled, plain=not labelled, form=form, text_column=text_column)
    yield from (record.document for record in reader.records(Path(path)))
    reader.notes.finish()


@dataclass
class Reader:
    labelled: bool = True  # whether events are wanted
    plain: bool = False  # whether formats that hold none are wanted
    form: str | None = None
    text_column: str | None = None
    notes: Notes = field(default_factory=Notes)

    def __post_init__(self) -> None:
        if self.form and self.form not in FORM_SUFFIXES:
            raise EventXError(f"{self.form!r} is not a format; there are {', '.join(FORM_SUFFIXES)}")

    def files(self, path: Path) -> list[Path]:
        suffixes = FORM_SUFFIXES[self.form] if self.form else SUFFIXES if self.plain else LABELLED_SUFFIXES
        found = list_files(path, tuple(each for each in suffixes if each != ".ann" or self.labelled or self.form))
        annotated = {beside(file, ".txt") for file in found if _suffix(file) == ".ann"}
        return [file for file in found if file not in annotated]

    def records(self, path: Path) -> Iterator[Record]:
        for file in self.files(path):
            yield from self.file_records(file)

    def file_records(self, file: Path) -> Iterator[Record]:
        """A file that cannot be read counts as a bad record."""
        suffix, source = _suffix(file), str(file)
        form = self.form or FORM_OF_SUFFIX.get(suffix)
        if not form and suffix == ".txt" and self.labelled and beside(file, ".ann").is_file():
            form = "brat"
        with self.notes.reading(source):
            if not form and suffix in UNREAD:
                raise EventXError(f"{suffix} files are not read; save it as {UNREAD[suffix]}")
            if form in ("csv", "xlsx", "text") and not self.plain:
                raise EventXError("plain text and tables hold no events; give annotations, such as JSONL or brat's")
            if form == "xlsx":
                yield from read_workbook(file, self.text_column, self.notes, MAX_BYTES)
            elif form == "parquet":
                from eventx_jax.formats.parquet import parquet_values

                yield from read_records(parquet_values(file), source, self.labelled, None, self.text_column, self.notes)
            elif form == "brat":
                yield Record(source, read_brat(file, self.notes))
            elif form in ("cec", "timeml") or (not form and suffix in (".xml", ".tml")):
                root, name = parse_xml(file), unicodedata.normalize("NFC", file.stem)
                is_timeml = form == "timeml" or (not form and root.tag in timeml.ROOTS)
                yield Record(source, (timeml.read_timeml if is_timeml else read_cec)(root, name, source, self.notes))
            else:
                try:
                    with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
                        yield from self._text_records(stream, source, form or "json" * (suffix in JSON_SUFFIXES))
                except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                    raise EventXError(f"a damaged gzip file ({error})") from None

    def stream_records(self, stream: Stream, source: str) -> Iterator[Record]:
        if self.form in ("cec", "timeml", "brat", "xlsx", "parquet"):
            raise EventXError(f"{self.form} cannot be read from a pipe; name the file")
        with self.notes.reading(source):
            yield from self._text_records(stream, source, self.form or "csv" * bool(self.text_column))

    def _text_records(self, stream: Stream, source: str, form: str) -> Iterator[Record]:
        """Plain text is one document."""
        rest = text_blocks(stream, source, self.notes if form not in ("", "text") else None)
        text = next(rest, "")
        blocks, is_json = chain([text], rest), not self.form and STARTS_AS_JSON.match(text)
        if form in ("json", *SHAPES) or is_json or not self.plain:
            values = json_values(blocks, source, self.notes, MAX_BYTES)
            yield from read_records(values, source, self.labelled, self.form, self.text_column, self.notes)
        elif form == "csv":
            yield from read_delimited(blocks, source, self.text_column, self.notes)
        else:
            for block in rest:
                if len(text := text + block) > MAX_CHARACTERS:
                    break
            yield Record(source, Document(id=source, text=text))


def _suffix(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix


def list_files(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Hidden files are left out, and so are the locks that Excel keeps beside an open workbook."""
    if not path.exists():
        raise EventXError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if _suffix(file) in suffixes
        and file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    ]
    if not files:
        raise EventXError(f"{path}: the folder has no {', '.join(suffixes)} files")
    return files
