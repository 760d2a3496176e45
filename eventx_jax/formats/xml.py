"""XML parsing that neither fetches nor expands entities."""

import re
import unicodedata
from pathlib import PurePath
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from eventx_jax.errors import EventXError
from eventx_jax.formats.source import Source

# The first element's name, after any declaration, comments and document type.
ROOT = re.compile(r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<![^>]*>)\s*+)*+<(?:[\w.-]+:)?([\w.-]+)[\s>/]", re.DOTALL)
MOST_TAGS = 5_000_000
NO_ENTITIES = "XML entity declarations are not read; write their text out"


def root_name(source: Source) -> str:
    match = ROOT.match(source.opening)
    return match[1] if match else ""


def check_tags(markup: str, most: int, source: Source) -> None:
    """A parser's memory and time go by the number of tags."""
    if markup.count("<") > most:
        raise source.too_large("it", most, "tags")


def parse_xml(source: Source) -> Element:
    markup = source.text().lstrip()
    check_tags(markup, MOST_TAGS, source)
    try:
        return ElementTree.fromstring(markup)
    except ElementTree.ParseError as error:
        raise EventXError(f"broken XML: {error}") from None
    except DefusedXmlException:
        raise EventXError(NO_ENTITIES) from None


def report_id(source: Source) -> str:
    """A corpus names each report by its file. macOS stores accents apart from their letters."""
    return unicodedata.normalize("NFC", PurePath(source.name).stem)
