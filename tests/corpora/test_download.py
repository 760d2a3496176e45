import io
import socket
import tarfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from eventx_jax import EventXError
from eventx_jax.corpora import cec
from eventx_jax.corpora.download import Archive, Source, checksum, locate

FILES = {
    "top/CEC/火灾/甲.xml": b"<a/>",
    "top/CEC/notes.txt": b"-",
    "top/raw/b.xml": b"-",
    "top/CEC/../../../c.xml": b"-",
}


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.delenv("EVENTX_DATA", raising=False)
    monkeypatch.setenv("EVENTX_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with tarfile.open(tmp_path / "corpus.tar.gz", "w:gz") as archive:
        for name, content in FILES.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Source(
            "cec",
            (Archive(f"http://127.0.0.1:{server.server_port}/corpus.tar.gz", "CEC"),),
            ".xml",
            checksum([b"<a/>"]),
        )
        server.shutdown()


def test_downloads_only_the_corpus_and_only_once(source, tmp_path):
    folder = locate(source)
    assert list(tmp_path.rglob("*.xml")) == [folder / "CEC" / "火灾" / "甲.xml"]
    (tmp_path / "corpus.tar.gz").unlink()
    assert locate(source) == folder == tmp_path / "cache" / "data" / "cec"


def test_a_local_copy_comes_first(source, tmp_path, monkeypatch):
    (tmp_path / "mine" / "cec").mkdir(parents=True)
    monkeypatch.setenv("EVENTX_DATA", str(tmp_path / "mine"))
    assert locate(source) == tmp_path / "mine" / "cec"


def test_a_wrong_checksum_keeps_nothing(source, tmp_path):
    with pytest.raises(EventXError, match="checksum is wrong"):
        locate(replace(source, checksum="0"))
    assert not (tmp_path / "cache").exists()


def test_a_cut_archive_is_an_error(source, tmp_path):
    (tmp_path / "corpus.tar.gz").write_bytes((tmp_path / "corpus.tar.gz").read_bytes()[:90])
    with pytest.raises(EventXError, match="could not be downloaded"):
        locate(source)


def test_with_no_network_the_error_says_what_to_do(source):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/corpus.tar.gz"
        with pytest.raises(EventXError, match=rf"(?s)EVENTX_DATA.*{url}.*configs/demo\.py"):
            locate(replace(source, archives=(Archive(url, "CEC"),)))


def test_the_pinned_checksum_is_the_corpus(data):
    assert checksum(path.read_bytes() for path in (data / "cec").rglob("*.xml")) == cec.SOURCE.checksum
