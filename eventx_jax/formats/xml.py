"""XML parsing that neither fetches nor expands entities."""

from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from eventx_jax.errors import EventXError
from eventx_jax.formats.text import read_text


def parse_xml(path: Path) -> Element:
    try:
        return ElementTree.fromstring(read_text(path).lstrip())
    except ElementTree.ParseError as error:
        raise EventXError(f"broken XML: {error}") from None
    except DefusedXmlException:
        raise EventXError("XML entity declarations are not read; write their text out") from None
