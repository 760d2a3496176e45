"""Word's .docx: its paragraphs, tables, text boxes and notes, with tracked changes accepted."""

import io
import re
from collections.abc import Iterator

from eventx_jax.formats.archives import check_package, is_package, is_zip
from eventx_jax.formats.articles.article import article, text_of
from eventx_jax.formats.source import Record, Source, readable_as

MOST_TAGS = 1_000_000  # several hundred pages
NOTE_MARK = re.compile(r'<a href="#(?:foot|end)note-[^"]*"[^>]*>[^<]*</a>')  # [1], and the arrow that leads back to it


def is_docx(source: Source) -> bool:
    return is_package(source, "word") or (is_zip(source) and source.suffix == ".docx")


def read_docx(source: Source) -> Iterator[Record]:
    import mammoth

    def skip_picture(_: object) -> list:
        source.notes.lose("pictures, whose words are not read", source.name)
        return []

    with source.seekable() as stream, readable_as(".docx document"):
        check_package(stream, source, MOST_TAGS)
        stream.seek(0)
        package = io.BytesIO(stream.read())  # the library takes an open file's name for a path
        html = mammoth.convert_to_html(package, convert_image=skip_picture, include_embedded_style_map=False).value
    yield article(source.name, text_of(NOTE_MARK.sub("", html)))
