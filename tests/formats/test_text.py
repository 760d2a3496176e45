import gzip
import io

import pytest
from hypothesis import example, given

from eventx_jax import EventXError, read
from eventx_jax.formats.files import Reader
from eventx_jax.formats.text import decode
from tests.samples import awkward_texts, rich_documents, write_jsonl


@given(awkward_texts.filter(lambda text: not text.startswith("\ufeff")))
@example("理；")
@example("发现{★℃🔥")
def test_utf8_is_always_read_as_utf8(text):
    assert decode(text.encode(), "a") == decode(text.encode("utf-8-sig"), "a") == text


def test_other_bytes_are_refused():
    with pytest.raises(EventXError, match=r"a\.png: not text"):
        decode(b"\x89PNG\r\n\x1a\n\xff\xff", "a.png")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_reading_in_blocks_changes_nothing(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("eventx_jax.formats.text.BLOCK_BYTES", 7)
    text = write_jsonl(tmp_path / "plain", rich_documents()).read_text("utf-8")
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(text.encode(encoding)))
    assert list(read(tmp_path)) == rich_documents()
    story = "上午，仓库起火。\r\n两人受伤。\n" * 3
    records = Reader(plain=True).stream_records(io.BytesIO(story.encode(encoding)), "a")
    assert [each.document.text for each in records] == [story]


def test_a_cut_gzip_file_is_named(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b'{"text": "a"}')[:-9])
    with pytest.raises(EventXError, match=r"a\.jsonl\.gz: a damaged gzip"):
        list(read(tmp_path))
