"""Small files that unpack to a great deal, read by a process that may not have much memory."""

import gzip
import io
import struct
import subprocess
import sys
import zipfile
import zlib

import docx
import pytest
from openpyxl import Workbook
from pypdf import PdfWriter
from pypdf.generic import NameObject, StreamObject

from tests.files import pdf_of, zip_of

MEGABYTE = 1 << 20
# The cap is on what reading adds. Libraries map much that they never touch.
CAPPED = """
import resource, sys
import chardet, feedparser, mammoth, openpyxl, pypdf, trafilatura, xlrd
from eventx_jax.cli import main
mapped = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + 400_000_000,) * 2)
sys.exit(main(["convert", sys.argv[1]]))
"""


def gzipped(start, unit, megabytes=900):
    return gzip.compress(start) + gzip.compress(unit * (MEGABYTE // len(unit))) * megabytes


def with_part(package, name, content):
    package.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        return zip_of({each: archive.read(each) for each in archive.namelist()} | {name: content})


def with_false_size(packed):
    """The last member says that it unpacks to 100 bytes."""
    at = packed.rindex(b"PK\x01\x02") + 24
    return packed[:at] + struct.pack("<I", 100) + packed[at + 4 :]


def swollen_pdf():
    writer, stream = PdfWriter(io.BytesIO(pdf_of([["a"]]))), StreamObject()
    stream.set_data(zlib.compress(b"q Q " * 15 * MEGABYTE))
    stream[NameObject("/Filter")] = NameObject("/FlateDecode")
    writer.pages[0][NameObject("/Contents")] = writer._add_object(stream)
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_each_reader_refuses_what_unpacks_past_its_limit(tmp_path):
    filler = b" " * 60 * MEGABYTE
    cases = {
        "a.txt.gz": (gzipped(b"", "啊".encode()), "over 20,000,000 characters"),
        "b.jsonl.gz": (gzipped(b'{"text": "', b"a"), "a line has over"),
        "c.json.gz": (gzipped(b'[{"text": "a"},\n', b" \n"), "the text has over"),
        "d.csv.gz": (gzipped(b"text\n", b"a"), "a line has over"),
        "e.csv.gz": (gzipped(b'text\n"', b"a" * 999 + b"\n"), "line 2 has over 20,000,000 characters"),
        "f.html.gz": (gzipped(b"<html>", b"a"), "over 50,000,000 characters"),
        "g.html.gz": (gzipped(b"<html>", b"<p>a", 9), "over 200,000 tags"),
        "h.rss.gz": (gzipped(b"<rss>", b"<item/>", 20), "over 2,000,000 tags"),
        "i.md.gz": (gzipped(b"", b"*a "), "over 5,000,000 characters"),
        "j.docx": (with_part(docx.Document(), "word/document.xml", b"<p/>" * MEGABYTE), "over 1,000,000 XML tags"),
        "k.docx": (with_false_size(with_part(docx.Document(), "word/more.xml", filler)), "Bad CRC"),
        "l.xlsx": (with_part(Workbook(), "xl/sharedStrings.xml", filler), "unpacked, it has over 50,000,000 bytes"),
        "m.xls.gz": (gzipped(b"\xd0\xcf\x11\xe0", b"\0"), "the file has over"),
        "n.pdf": (swollen_pdf(), "Limit reached"),
        "o.zip": (zip_of({"a.jsonl": filler}), "a line has over 50,000,000"),
        "p.zip": (zip_of(dict.fromkeys((f"{name}.txt" for name in "123456789"), filler)), "over 500,000,000 bytes"),
        "q.xml.gz": (gzipped(b"<Body>", b"<a/>", 45), "tags"),
    }
    for name, (content, _) in cases.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "z.txt").write_text("read")
    done = subprocess.run([sys.executable, "-c", CAPPED, tmp_path], capture_output=True, text=True, check=False)
    assert (done.returncode, '"text": "read"' in done.stdout) == (1, True), done.stderr[-2000:]
    for name, (_, message) in cases.items():
        assert [line for line in done.stderr.splitlines() if name in line and message in line], done.stderr[-3000:]
