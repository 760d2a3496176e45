import io
import socket

import docx
import pytest
from docx.oxml import parse_xml
from pypdf import PdfWriter

from eventx_jax import EventXError, read
from tests.files import pdf_of

TITLE, BODY = "青河仓库起火", "11月26日晚，青河县一仓库起火，造成2人死亡、3人受伤。"
MORE = "据当地消防部门介绍，起火仓库存放有大量纸箱，过火面积约300平方米。目前，伤者已送医救治，起火原因正在调查中。"
MENU = "".join(f'<li><a href="/{number}">临江市发生{number}级地震</a></li>' for number in range(4, 9))


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda self, address: attempts.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address) or [])
    yield
    assert attempts == []


def opened(tmp_path, name, content, encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return list(read(tmp_path / name, labelled=False))


@pytest.mark.parametrize(("name", "encoding"), [("a.html", "utf-8"), ("a.shtml", "gbk"), ("saved", "utf-8-sig")])
@pytest.mark.parametrize(
    ("article", "paragraphs"),
    [
        (f"<p>{BODY.replace('2人', '<b>2</b>人')}</p>", [BODY]),
        (f'<div class="article-content"><p>{BODY}</p><p>{MORE}</p></div>', [BODY, MORE]),
        (f'<div id="content">{BODY}<br><br>{MORE}</div>', [BODY, MORE]),
        (f"<table><tr><td><p>{BODY}</p><p>{MORE}</p></td></tr></table>", [BODY, MORE]),
        (f"<div>{BODY}</div><div>{MORE}</div>", [BODY, MORE]),
    ],
    ids=range(5),
)
def test_a_page_gives_its_article_title_and_date(tmp_path, name, encoding, article, paragraphs):
    page = (
        f'<!doctype html><html><head><meta charset="{encoding[:5]}"><meta name="publishdate" content="2025-11-27">'
        f'<title>{TITLE}_青河新闻网</title><script>var hot="白石县煤矿爆炸致9人死亡";</script></head><body>'
        f"<nav><ul>{MENU}</ul></nav><h1>{TITLE}</h1>{article}<aside><ul>{MENU}</ul></aside>"
        "<footer>版权所有 2001</footer></body></html>"
    )
    (document,) = opened(tmp_path, name, page, encoding)
    assert document.text.split("\n\n") == [TITLE, *paragraphs]
    assert document.fields == {"title": TITLE, "date": "2025-11-27"}


def test_a_date_in_the_article_is_not_the_pages(tmp_path):
    (document,) = opened(tmp_path, "a.html", f"<html><body><p>2008年5月12日，此地曾发生地震。{MORE}</p></body></html>")
    assert "date" not in document.fields


def test_a_page_with_no_article_is_a_bad_record(tmp_path):
    with pytest.raises(EventXError, match="no article was found"):
        opened(tmp_path, "a.html", '<html><body><div id="app"></div><script>load()</script></body></html>')


RSS = f"""<?xml version="1.0" encoding="gb2312"?><rss version="2.0"><channel><title>新闻</title>
<item><title>{TITLE}</title><pubDate>Thu, 27 Nov 2025 01:00:00 +0800</pubDate><guid>a</guid>
<description><![CDATA[<p>{BODY}</p><script>alert("9人死亡")</script><p>{MORE}</p>]]></description></item>
<item><title>白石地震 &amp; 余震</title></item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{TITLE}</title><id>a</id><summary>摘要</summary>
<updated>2025-11-27T01:00:00+08:00</updated>
<content type="html">&lt;p>{BODY}&lt;/p>&lt;p>{MORE}&lt;/p></content></entry>
<entry><title>白石地震 &amp; 余震</title></entry></feed>"""


@pytest.mark.parametrize(("name", "feed", "encoding"), [("a.xml", RSS, "gbk"), ("a.atom", ATOM, "utf-8")], ids=range(2))
def test_a_feed_gives_a_document_for_each_item(tmp_path, name, feed, encoding):
    first, second = opened(tmp_path, name, feed, encoding)
    assert (first.id, first.text, second.text) == ("a", f"{TITLE}\n\n{BODY}\n\n{MORE}", "白石地震 & 余震")
    assert (first.fields["date"], "date" in second.fields) == ("2025-11-27T01:00:00", False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (RSS[: RSS.index("<item><title>白")], "breaks off after 1 item"),
        ('<!DOCTYPE rss [<!ENTITY a "b">]><rss version="2.0"></rss>', "entity declarations"),
        ("http://127.0.0.1:9/feed", "not an RSS or Atom feed"),
    ],
    ids=range(3),
)
def test_a_bad_feed_is_explained(tmp_path, content, message):
    with pytest.raises(EventXError, match=message):
        opened(tmp_path, "a.rss", content)


def test_markdown_loses_its_markup_and_keeps_its_front_matter(tmp_path):
    markdown = f"---\ntitle: {TITLE}\ndate: 2025-11-27\n---\n# {TITLE}\n"
    markdown += "[青河县](http://a.example)**2**人死亡。\n\n- 甲\n- 乙\n"
    (document,) = opened(tmp_path, "a.md", markdown.replace("\n", "\r\n"))
    assert document.text == f"{TITLE}\n\n青河县2人死亡。\n\n甲\n\n乙"
    assert document.fields == {"title": TITLE, "date": "2025-11-27"}


@pytest.mark.parametrize("name", ["a.docx", "attachment"])
def test_word_gives_paragraphs_and_tables_with_changes_accepted(tmp_path, name):
    document = docx.Document()
    document.add_heading(TITLE)
    paragraph = document.add_paragraph("造成")
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph._p.append(parse_xml(f"<w:del {space}><w:r><w:delText>9</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {space}><w:r><w:t>2</w:t></w:r></w:ins>"))
    paragraph.add_run("人死亡 <b>。").bold = True
    document.add_table(1, 1).cell(0, 0).text = "客车侧翻"
    document.save(saved := io.BytesIO())
    assert opened(tmp_path, name, saved.getvalue())[0].text == f"{TITLE}\n\n造成2人死亡 <b>。\n\n客车侧翻"


def test_a_pdf_gives_its_text_without_page_numbers_and_counts_pages_that_have_none(tmp_path, caplog):
    (document,) = opened(tmp_path, "a.pdf", pdf_of([[TITLE, "仓库起火，造成1", "- 1 -"], ["2人死亡。", "- 2 -"], []]))
    assert document.text == f"{TITLE}\n仓库起火，造成1\n2人死亡。"
    assert f"no readable text, such as scans: 1, in {tmp_path / 'a.pdf'}, page 3" in caplog.text


def encrypted(password):
    writer = PdfWriter(io.BytesIO(pdf_of([[BODY]])))
    writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def test_a_pdf_that_only_its_owner_may_edit_is_read(tmp_path):
    assert opened(tmp_path, "a.pdf", encrypted(""))[0].text == BODY


def test_bad_pdfs_and_word_files_are_explained(tmp_path):
    for name, content, message in (
        ("a.pdf", pdf_of([[]]), "run OCR"),
        ("a.pdf", encrypted("secret"), "with no password"),
        ("a.pdf", b"%PDF-1.4 cut", "not a readable PDF"),
        ("a.docx", b"PK\x03\x04 cut", r"not a readable \.docx"),
        ("a.doc", b"\xd0\xcf\x11\xe0", r"save it as \.docx"),
    ):
        with pytest.raises(EventXError, match=message):
            opened(tmp_path, name, content)
