import io
import os
import zipfile

import docx
import pytest

from eventx_jax import EventXError, read
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION
from eventx_jax.formats.writing import write
from tests.files import pdf_of, zip_of
from tests.samples import gist, rich_documents


def mixed_files():
    document = docx.Document()
    document.add_paragraph("甲厂起火。")
    document.save(word := io.BytesIO())
    return {
        "a.docx": word.getvalue(),
        "b.pdf": pdf_of([["乙厂起火。"]]),
        "c.md": "*丙厂*起火。".encode(),
        "d.html": "<html><body><p>丁厂起火。</p></body></html>".encode(),
        "d_files/advert.html": "<html><body><p>广告</p></body></html>".encode(),
        "photo.jpg": b"\xff\xd8",
        "old.doc": b"\xd0\xcf",
        ".draft.txt": b"draft",
        "__MACOSX/._a.docx": b"\0",
    }


@pytest.mark.parametrize("zipped", [False, True])
def test_every_file_is_read_or_named(tmp_path, caplog, zipped):
    for name, content in ({"all.zip": zip_of(mixed_files())} if zipped else mixed_files()).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert [each.text for each in read(tmp_path, labelled=False)] == [f"{name}厂起火。" for name in "甲乙丙丁"]
    root = tmp_path / "all.zip" if zipped else tmp_path
    assert caplog.messages == [
        f"Not kept: hidden files and folders: 1, in {root}/.draft.txt",
        f"Not kept: the pictures, scripts and frames of saved pages: 1, in {root}/d_files",
        f"Not kept: files in a format that is not read here: 2, in {root}/old.doc; {root}/photo.jpg",
    ]


def test_links_are_followed_once_and_an_unreadable_folder_is_named(tmp_path, monkeypatch):
    for folder in ("news/closed", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "a.txt").write_text(folder)
    for name, target in (("linked", "elsewhere"), ("loop", "news"), ("broken.txt", "gone")):
        (tmp_path / "news" / name).symlink_to(tmp_path / target)
    scan = os.scandir

    def refuse_closed(path):  # permissions would not stop root
        if str(path).endswith("closed"):
            raise PermissionError(13, "Permission denied", path)
        return scan(path)

    monkeypatch.setattr(os, "scandir", refuse_closed)
    reader = Reader(FOR_EXTRACTION, Notes(keep_going=True))
    assert [each.document.text for each in reader.records(tmp_path / "news")] == ["elsewhere"]
    assert reader.notes.bad == [f"{tmp_path}/news/closed: Permission denied"]
    assert reader.notes.lost == {"links to a folder that is read already": 1, "broken links, pipes and devices": 1}


def test_brat_in_a_zip_finds_its_texts(tmp_path):
    write(rich_documents(), "brat", tmp_path / "brat", Notes())
    (tmp_path / "a.zip").write_bytes(zip_of({path.name: path.read_bytes() for path in tmp_path.glob("brat/*")}))
    assert list(map(gist, read(tmp_path / "a.zip"))) == list(map(gist, rich_documents()))


def test_names_that_chinese_windows_zipped(tmp_path):
    name = "一月份的新闻报道.txt".encode("gbk")
    stand_in = "x" * len(name)
    (tmp_path / "a.zip").write_bytes(zip_of({stand_in: "起火"}).replace(stand_in.encode(), name))
    assert [each.id for each in read(tmp_path, labelled=False)] == [f"{tmp_path}/a.zip/一月份的新闻报道.txt"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zip_of({"a.txt": "a"})[:-30], "a damaged compressed file"),
        (zip_of({"a.jpg": "a"}), "holds no .jsonl"),
        (zip_of({"a.txt": "a"}, zipfile.ZIP_BZIP2), "a.txt: is packed by an unusual method"),
    ],
    ids=range(3),
)
def test_a_bad_archive_is_explained(tmp_path, content, message):
    (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(EventXError, match=message):
        list(read(tmp_path, labelled=False))
