import io
import socket
import zipfile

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


RELATED = "".join(f'<li><a href="/{day}">临江市发生地震</a><span>2025-10-0{day}</span></li>' for day in range(1, 6))
TEASERS = '<div class="it"><h3><a href="/a">白石县煤矿爆炸</a></h3><p>记者获悉，该矿发生爆炸，9人死亡。</p></div>' * 3
BYLINE = '<div>2025年11月27日08:15 | 来源：<a href="/">青河新闻网</a></div>'
STYLED = f"<span>{BODY[:9]}</span><strong>{BODY[9:14]}</strong><span>{BODY[14:]}</span>"
LINKED = BODY.replace("青河县", '<a href="/k">青河县</a>')


@pytest.mark.parametrize("title", [f"{TITLE}_社会_青河新闻网", f"{TITLE}-青河县人民政府网站", f"青河网 | {TITLE}"])
@pytest.mark.parametrize(
    "article",
    [
        f'<div class="col"><h1>{TITLE}</h1>{BYLINE}<div class="txt"><p>{BODY}</p></div></div>',
        f'<div class="bt">{TITLE}</div>{BYLINE}<div id="zoom"><p>{LINKED}</p></div>',
        f"<table><tr><td><b>{TITLE}</b></td></tr><tr><td>2025-11-27</td></tr><tr><td>{BODY}<br></td></tr></table>",
        f"<h2>{TITLE}</h2>{BYLINE}<section><section>{STYLED}</section></section>",
        f'<form><h2>{TITLE}</h2>{BYLINE}<div class="content"><p>{BODY}</p></div>{TEASERS}</form>',
    ],
    ids=range(5),
)
def test_a_short_article_among_unnamed_divs(tmp_path, title, article):
    page = (
        f'<html><head><meta charset="gb2312"><title>{title}</title></head><body>'
        '<div><h1><a href="/">青河新闻网</a></h1><span>今天是2025年12月30日</span></div>'
        f"<div><div>{article}</div><div><ul>{RELATED}</ul></div></div>"
        "<div><p>青河新闻网版权所有，未经书面授权禁止使用</p></div></body></html>"
    )
    (document,) = opened(tmp_path, "a.html", page, "gbk")
    assert (document.text, document.fields) == (f"{TITLE}\n\n{BODY}", {"title": TITLE, "date": "2025-11-27"})


@pytest.mark.parametrize(
    "byline",
    ["By Ann Lee | Nov. 27, 2025", "Published 27 November 2025", '<time datetime="2025-11-27T08:00">Today</time>'],
)
def test_an_english_page_is_dated_by_its_byline(tmp_path, byline):
    body = "Two people died in a warehouse that had burned on March 3, 2019, officials said."
    page = "<html><title>Fire kills two - Local News | Gazette</title><body>"
    page += f"<div>Fire kills two</div><div>{byline}</div><p>{body}</p></body></html>"
    (document,) = opened(tmp_path, "a.html", page)
    assert document.fields == {"title": "Fire kills two", "date": "2025-11-27"}
    assert body in document.text


def test_dates_below_the_first_sentence_are_not_the_pages(tmp_path):
    page = f"<html><body><h1>{TITLE}</h1><p>2008-05-12，此地曾发生地震。</p><ul>{RELATED}</ul></body></html>"
    assert opened(tmp_path, "a.html", page)[0].fields == {"title": TITLE}


@pytest.mark.parametrize(
    "extra",
    [
        "<content:encoded></content:encoded>",
        '<media:content url="a"><media:description>资料图</media:description></media:content>',
        "<category>a&nbsp;b</category>",
    ],
)
def test_nothing_displaces_an_items_text(tmp_path, extra):
    spaces = 'xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:media="http://search.yahoo.com/mrss/"'
    feed = f'<rss version="2.0" {spaces}><channel><item><description>{BODY}</description>{extra}</item></channel></rss>'
    assert [each.text for each in opened(tmp_path, "a.xml", feed + "<!-- cached -->")] == [BODY]


def test_struck_out_words_are_left_out_and_cells_are_parted_once(tmp_path):
    markdown = "造成~~9~~2人死亡。\n\n|甲|乙|\n|-|-|"
    assert opened(tmp_path, "a.md", markdown)[0].text == "造成2人死亡。\n\n甲 | 乙"


@pytest.mark.parametrize(
    "footer",
    [["青河县应急管理局"], ["1/2/27, 2:09 PM 青河新闻网", "https://a.example/1.html {}/2"]],
    ids=["word", "browser"],
)
def test_a_pdfs_footers_do_not_part_a_sentence(tmp_path, caplog, footer):
    first, second = [TITLE, "昨晚，", "仓库起火，造成1"], ["2人死亡。"]
    pages = [[*lines, *(each.format(number) for each in footer)] for number, lines in ((1, first), (2, second))]
    assert opened(tmp_path, "a.pdf", pdf_of(pages))[0].text.split("\n") == first + second
    assert "headers and footers" in caplog.text


def test_an_archive_of_word_files_is_not_taken_for_one(tmp_path):
    document = docx.Document()
    document.add_paragraph(BODY)
    document.save(saved := io.BytesIO())
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a.docx", saved.getvalue())
    assert opened(tmp_path, "attachment", packed.getvalue())[0].text == BODY
