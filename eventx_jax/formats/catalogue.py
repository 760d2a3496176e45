"""The table of formats. The commands' options, the server's and the docs' table all follow from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats import archives, cec, duee, geojson, jsonl, parquet, records, timeml, views
from eventx_jax.formats.annotation import doccano, label_studio
from eventx_jax.formats.annotation.exports import Annotated
from eventx_jax.formats.articles import feeds, pdf, plain, web, word
from eventx_jax.formats.brat.reading import is_brat, read_brat
from eventx_jax.formats.brat.writing import write_brat
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.research import bio, fewfc, textee
from eventx_jax.formats.research.columns import is_bio
from eventx_jax.formats.source import Options, Record, Source
from eventx_jax.formats.tables import delimited, workbooks, xlsx_output

if TYPE_CHECKING:
    from eventx_jax.merging.rows import Row


class Shape(NamedTuple):
    """One of the forms that a record of JSON or Parquet can have."""

    fits: Callable[[dict[str, Any]], bool]
    read: Callable[[dict[str, Any], str, Source], Iterable[Record | Annotated]]
    wraps_text: bool = False  # so it matters even when no labels are wanted


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...] = ()  # of the files that it reads
    recognises: Callable[[Source], bool] | None = None  # by content, where the suffix does not settle it
    read: Callable[[Source], Iterable[Record | jsonl.Value]] | None = None
    shape: Shape | None = None
    unpack: Callable[[Source], AbstractContextManager[Mapping[PurePosixPath, Source]]] | None = None
    has_labels: bool = False
    borrowed_suffixes: tuple[str, ...] = ()  # of formats with no labels, under which it is known by its content
    write: Callable[[Iterable[Document], Notes], Iterable[bytes]] | None = None
    write_rows: Callable[[Sequence["Row"], Notes], Iterable[bytes]] | None = None  # merged incidents
    quotes_sources: bool = False  # so its rows need each report's evidence
    write_records: Callable[[Iterable[Any], Notes], Iterable[bytes]] | None = None  # any that JSON can hold
    write_folder: Callable[[Iterable[Document], Path, Notes], None] | None = None
    output_suffixes: tuple[str, ...] = ()  # that choose it for -o
    media_type: str = "application/json"
    needs: Callable[[], object] | None = None  # raises if a library is missing


JSON = (".jsonl", ".ndjson", ".json")
LINES = "application/x-ndjson"
# And any record that fits no other.
OWN = Shape(lambda record: "events" in record and not fewfc.is_fewfc(record), records.read_own)
TEXTEE = Shape(textee.is_textee, textee.read_textee, wraps_text=True)
FEWFC = Shape(fewfc.is_fewfc, fewfc.read_fewfc)
_json = partial(Format, suffixes=JSON, read=jsonl.read_json, has_labels=True)

# Where several could read a file or a record, the first does.
FORMATS = (
    _json(
        "jsonl",
        recognises=jsonl.is_json,
        shape=OWN,
        write=jsonl.write_jsonl,
        write_rows=jsonl.write_lines,
        write_records=jsonl.write_lines,
        output_suffixes=(".jsonl", ".ndjson"),
        media_type=LINES,
    ),
    Format(
        "json",
        write=jsonl.write_json,
        write_rows=jsonl.write_array,
        write_records=jsonl.write_array,
        output_suffixes=(".json",),
    ),
    _json(
        "label-studio",
        shape=Shape(label_studio.is_label_studio, label_studio.read_task, wraps_text=True),
        write=label_studio.write_tasks,
    ),
    Format("label-studio-config", write=label_studio.write_config, media_type="application/xml"),
    _json("duee", shape=Shape(duee.is_duee, duee.read_duee)),
    _json("textee", shape=TEXTEE),
    _json("oneie", shape=TEXTEE),
    _json("fewfc", shape=FEWFC),
    _json("casee", shape=FEWFC),
    _json(
        "doccano", shape=Shape(doccano.is_doccano, doccano.read_doccano), write=doccano.write_doccano, media_type=LINES
    ),
    Format("brat", (".ann",), is_brat, read_brat, has_labels=True, write_folder=write_brat),
    Format("cec", (".xml",), cec.is_cec, cec.read_cec, has_labels=True),
    Format("timeml", (".tml", ".xml"), timeml.is_timeml, timeml.read_timeml, has_labels=True),
    Format(
        "parquet",
        (".parquet",),
        parquet.is_parquet,
        parquet.read_parquet,
        has_labels=True,
        write=parquet.write_parquet,
        output_suffixes=(".parquet",),
        media_type="application/vnd.apache.parquet",
        needs=parquet.arrow,
    ),
    Format(
        "xlsx",
        (".xlsx", ".xlsm"),
        workbooks.is_xlsx,
        workbooks.read_xlsx,
        write=xlsx_output.write_xlsx,
        write_rows=xlsx_output.write_incidents,
        output_suffixes=(".xlsx",),
        media_type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
    Format("xls", (".xls",), workbooks.is_xls, workbooks.read_xls),
    Format("docx", (".docx",), word.is_docx, word.read_docx),
    Format("zip", (".zip",), archives.is_zip, unpack=archives.unpack_zip, has_labels=True),
    Format("pdf", (".pdf",), pdf.is_pdf, pdf.read_pdf),
    Format("feed", (".rss", ".atom", ".xml"), feeds.is_feed, feeds.read_feed),
    Format(
        "html",
        (".html", ".htm", ".shtml", ".xhtml"),
        web.is_page,
        web.read_page,
        write=views.write_page,
        write_rows=views.write_report,
        quotes_sources=True,
        output_suffixes=(".html", ".htm"),
        media_type="text/html; charset=utf-8",
    ),
    Format(
        "bio",
        (".bio", ".bioes", ".bmes", ".iob", ".iob2", ".conll"),
        is_bio,
        bio.read_bio,
        has_labels=True,
        borrowed_suffixes=(".txt", ".tsv"),
    ),
    Format(
        "csv",
        (".csv", ".tsv"),
        delimited.is_table,
        delimited.read_delimited,
        write=partial(delimited.write_delimited, delimiter=","),
        write_rows=partial(delimited.write_incidents, delimiter=","),
        output_suffixes=(".csv",),
        media_type="text/csv; charset=utf-8",
    ),
    Format(
        "tsv",
        write=partial(delimited.write_delimited, delimiter="\t"),
        write_rows=partial(delimited.write_incidents, delimiter="\t"),
        output_suffixes=(".tsv",),
        media_type="text/tab-separated-values; charset=utf-8",
    ),
    Format("geojson", write_rows=geojson.write_incidents, output_suffixes=(".geojson",)),
    Format("markdown", (".md", ".markdown"), read=plain.read_markdown),
    Format("text", (".txt",), read=plain.read_text),
    Format("table", write=views.write_table, write_rows=views.write_incidents, media_type="text/plain; charset=utf-8"),
)
BY_NAME = {each.name: each for each in FORMATS}
READABLE = {each.name: each for each in FORMATS if each.read or each.unpack}
WRITABLE = {each.name: each for each in FORMATS if each.write or each.write_folder}
FOR_ROWS = {each.name: each.write_rows for each in FORMATS if each.write_rows}
FOR_RECORDS = {each.name: each.write_records for each in FORMATS if each.write_records}
# Such a file may well begin with what looks like another format, or with a bad record.
TAKEN_AT_THEIR_WORD = (*JSON, ".ann", ".md", ".markdown")
# Suffixes that promise a format which is not here, with what to save such a file as.
FOREIGN = (
    dict.fromkeys((".ods", ".xlsb", ".et", ".numbers"), ".xlsx or CSV")
    | dict.fromkeys((".doc", ".odt", ".rtf", ".wps", ".pages", ".ppt", ".pptx", ".epub"), ".docx or plain text")
    | dict.fromkeys((".mht", ".mhtml", ".webarchive", ".eml"), ".html")
    | dict.fromkeys((".7z", ".rar", ".tar", ".tgz", ".zst"), ".zip")
)


def wanted_suffixes(options: Options) -> tuple[str, ...]:
    """Of the files that are read in a folder. Archives are opened whatever is wanted."""
    if options.form:
        formats = [READABLE[options.form], *(each for each in FORMATS if each.unpack)]
    else:
        formats = [each for each in FORMATS if each.has_labels or options.plain]
    suffixes = dict.fromkeys(suffix for each in formats for suffix in each.suffixes)
    return tuple(suffix for suffix in suffixes if suffix != ".ann" or options.labelled or options.form)


def has_labels_in_disguise(source: Source) -> bool:
    """Whether a file that its suffix would leave out of a folder is wanted, as a `train.txt` of BIO columns is."""
    formats = [READABLE[source.options.form]] if source.options.form else FORMATS
    tests = [each.recognises for each in formats if each.recognises and source.suffix in each.borrowed_suffixes]
    try:
        with source.again() as unread:
            return any(recognises(unread) for recognises in tests)
    except (EventXError, OSError):
        return False


def format_of(source: Source) -> Format:
    options = source.options
    by_suffix = [each for each in READABLE.values() if source.suffix in each.suffixes]
    if by_suffix and by_suffix[0].unpack:
        return by_suffix[0]
    if options.form and not (READABLE[options.form].unpack and by_suffix):
        found = READABLE[options.form]
    else:
        found = _recognised(source, by_suffix)
    if not (found.has_labels or options.plain):
        raise EventXError(f"is read as {found.name}, which holds no events; give annotations, such as JSONL or brat's")
    return found


def _recognised(source: Source, by_suffix: list[Format]) -> Format:
    """Content outranks a suffix: many an .xls is a table of text, and many a .txt is JSON."""
    if source.suffix in FOREIGN:
        raise EventXError(f"{source.suffix} files are not read; save it as {FOREIGN[source.suffix]}")
    if source.suffix in TAKEN_AT_THEIR_WORD:
        return by_suffix[0]
    candidates = [*by_suffix, *READABLE.values()]
    found = next((each for each in candidates if each.recognises and each.recognises(source)), None)
    if found and found not in by_suffix and (found.borrowed_suffixes or not found.has_labels):
        source.notes.guess(f"the format is {found.name} (--from names another)", source.name)
    return found or (by_suffix[0] if by_suffix else READABLE["text" if source.options.plain else "jsonl"])


def shape_of(record: dict[str, Any], options: Options) -> Shape:
    named = READABLE[options.form].shape if options.form else None
    shape = named or next((each.shape for each in FORMATS if each.shape and each.shape.fits(record)), OWN)
    return shape if options.labelled or shape.wraps_text else OWN
