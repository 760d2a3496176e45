import bz2
import gzip
import io
import lzma
import random

import pytest
from hypothesis import example, given

from eventx_jax import EventXError, read
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION, Options, Source
from tests.samples import awkward_texts, rich_documents, write_jsonl

SIMPLIFIED = "昨晚，城东一仓库起火，消防人员赶到现场抢救。"
TRADITIONAL = "昨晚，台北市一間倉庫起火，造成2人受傷，消防人員趕到現場搶救。"


def decoded(data, notes=None, **options):
    with Source("a", lambda: io.BytesIO(data), Options(**options), notes or Notes()) as source:
        return source.text()


@given(awkward_texts.filter(lambda text: not text.startswith("\ufeff") and "\0" not in text))
@example("理；")
@example("发现{★℃🔥")
def test_utf8_is_always_read_as_utf8(text):
    notes = Notes()
    assert decoded(text.encode(), notes) == decoded(text.encode("utf-8-sig"), notes) == text
    assert not notes.guesses


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gbk"),
        ("仓库起火。", "gbk"),
        ("didn’t", "cp1252"),
        ("The café didn’t burn, “police” said.", "cp1252"),
        *((text, "utf-16-le") for text in (SIMPLIFIED, TRADITIONAL, "The bridge collapsed.")),
        ("id,text\r\n1,仓库起火。", "utf-16-be"),
    ],
)
def test_other_encodings_are_read_and_the_guess_is_said(text, encoding):
    notes = Notes()
    assert decoded(text.encode(encoding), notes) == text
    assert ["the encoding is" in each for each in notes.guesses] == [True]


def test_an_encoding_can_be_named(tmp_path, caplog):
    (tmp_path / "a.txt").write_bytes("Пожар на складе".encode("cp1251"))
    assert [each.text for each in read(tmp_path, labelled=False, encoding="cp1251")] == ["Пожар на складе"]
    assert caplog.text == ""
    for name in ("klingon", "hex"):
        with pytest.raises(EventXError, match="is not an encoding"):
            list(read(tmp_path, labelled=False, encoding=name))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("仓库起火，两人受伤。".encode()[:-2], "line 1 has bytes that are not text"),
        ("起火。".encode()[:-1], "line 1 has bytes that are not text"),
        (SIMPLIFIED.encode("gbk") + b'\xbb"\n' + SIMPLIFIED.encode("gbk"), "pass --encoding"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\xff\xff", "not text"),
        (random.Random(0).randbytes(2000), "not text"),
    ],
    ids=range(5),
)
def test_damaged_text_and_other_bytes_are_refused(data, message):
    with pytest.raises(EventXError, match=message):
        decoded(data)


def test_big5_xml(tmp_path):
    body = f'<?xml version="1.0" encoding="Big5"?>\n<Body><Content>{TRADITIONAL}</Content></Body>'
    (tmp_path / "a.xml").write_bytes(body.encode("big5"))
    assert [each.text for each in read(tmp_path)] == [TRADITIONAL]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(("suffix", "packer"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_reading_in_blocks_changes_nothing(tmp_path, monkeypatch, encoding, suffix, packer):
    monkeypatch.setattr("eventx_jax.formats.source.BLOCK_BYTES", 7)
    monkeypatch.setattr("eventx_jax.formats.source.HEAD_BYTES", 64)
    text = write_jsonl(tmp_path / "README", rich_documents()).read_text("utf-8").replace("\n", "\r\n")
    (tmp_path / f"a.jsonl.{suffix}").write_bytes(packer.compress(text.encode(encoding)))
    assert list(read(tmp_path)) == rich_documents()
    story = "上午，仓库起火。\r\n两人受伤。\n" * 9
    assert decoded(story.encode(encoding)) == story


def test_the_encoding_is_told_from_the_first_text_that_is_not_ascii(tmp_path):
    lines = [f'{{"text": "{text}"}}\n' for text in ("a" * 2_000_000, SIMPLIFIED)]
    (tmp_path / "a.jsonl").write_bytes("".join(lines).encode("gbk"))
    assert list(Reader(FOR_EXTRACTION).records(tmp_path))[1].document.text == SIMPLIFIED


def test_a_cut_gzip_file_is_named(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b'{"text": "a"}')[:-9])
    with pytest.raises(EventXError, match=r"a\.jsonl\.gz: a damaged compressed file"):
        list(read(tmp_path))


def test_gzip_is_read_from_a_pipe():
    pipe = Source(
        "stdin", lambda: io.BufferedReader(io.BytesIO(gzip.compress(SIMPLIFIED.encode()))), FOR_EXTRACTION, Notes()
    )
    assert [each.document.text for each in Reader(FOR_EXTRACTION).source_records([pipe])] == [SIMPLIFIED]
