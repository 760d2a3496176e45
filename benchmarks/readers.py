"""Time each reader on an input and on ten times as much: python -m benchmarks.readers

The files are made from the demo's invented reports, with the libraries of the `test` extra.
"""

import csv
import gc
import json
import logging
import tempfile
import time
import zipfile
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from textwrap import wrap

import docx
import xlsxwriter
import xlwt
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

import eventx_jax as ex
from eventx_jax.corpora.packaged import DEMO_CORPUS
from eventx_jax.render.terminal import table

ARTICLES, REPEATS = 300, 3  # in the smaller input; the quickest of the repeats counts
MENU = "<nav><ul>" + '<li><a href="/">栏目</a></li>' * 100 + "</ul></nav>"

Articles = list[list[str]]  # the paragraphs of each


def rows(articles: Articles) -> list[list[str]]:
    return [
        ["id", "date", "text"],
        *([str(number), "2024-01-02", "\n".join(each)] for number, each in enumerate(articles)),
    ]


def html(paragraphs: list[str]) -> str:
    return "".join(f"<p>{each}</p>" for each in paragraphs)


def save_jsonl(path: Path, articles: Articles) -> None:
    names, *cells = rows(articles)
    path.write_text(
        "".join(json.dumps(dict(zip(names, each, strict=True)), ensure_ascii=False) + "\n" for each in cells), "utf-8"
    )


def save_csv(path: Path, articles: Articles) -> None:
    with path.open("w", encoding="gb18030", newline="") as stream:
        csv.writer(stream).writerows(rows(articles))


def save_xlsx(path: Path, articles: Articles) -> None:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows(articles)):
            sheet.write_row(number, 0, row)


def save_xls(path: Path, articles: Articles) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("news")
    for number, row in enumerate(rows(articles)):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(path)


def save_zip(path: Path, articles: Articles) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, each in enumerate(articles):
            archive.writestr(f"{number}.txt", "\n".join(each))


def save_feed(path: Path, articles: Articles) -> None:
    items = (
        f"<item><title>快讯</title><description><![CDATA[{html(each)}]]></description></item>" for each in articles
    )
    path.write_text(f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>', "utf-8")


def save_markdown(path: Path, articles: Articles) -> None:
    path.write_text("".join("## 快讯\n\n" + "\n\n".join(each) + "\n\n" for each in articles), "utf-8")


def save_pages(path: Path, articles: Articles) -> None:
    path.mkdir()
    for number, each in enumerate(articles):
        (path / f"{number}.html").write_text(
            f"<html><body>{MENU}<h1>快讯</h1><div>{html(each)}</div></body></html>", "utf-8"
        )


def save_long_page(path: Path, articles: Articles) -> None:
    path.write_text(f"<html><body><article>{''.join(map(html, articles))}</article></body></html>", "utf-8")


def save_docx(path: Path, articles: Articles) -> None:
    document = docx.Document()
    last = document.add_paragraph()  # appending takes longer with each paragraph
    for paragraph in (each for article in articles for each in article):
        last.insert_paragraph_before(paragraph)
    document.save(str(path))


def save_pdf(path: Path, articles: Articles) -> None:
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(str(path))
    for article in articles:
        canvas.setFont("STSong-Light", 12)
        for number, line in enumerate(line for paragraph in article for line in wrap(paragraph, 40)):
            canvas.drawString(50, 800 - 18 * number, line)
        canvas.showPage()
    canvas.save()


INPUTS: dict[str, Callable[[Path, Articles], None]] = {
    "news.jsonl": save_jsonl,
    "gbk.csv": save_csv,
    "news.xlsx": save_xlsx,
    "news.xls": save_xls,
    "texts.zip": save_zip,
    "news.rss": save_feed,
    "news.md": save_markdown,
    "pages": save_pages,
    "long.html": save_long_page,
    "news.docx": save_docx,
    "news.pdf": save_pdf,
}


def timed(name: str, articles: Articles) -> tuple[float, int]:
    """Seconds, and the characters read."""
    with tempfile.TemporaryDirectory() as scratch:
        INPUTS[name](path := Path(scratch, name), articles)
        seconds = []
        for _ in range(REPEATS):
            started = time.perf_counter()
            characters = sum(len(each.text) for each in ex.read(path, labelled=False))
            seconds.append(time.perf_counter() - started)
    return min(seconds), characters


def main() -> None:
    gc.set_threshold(20_000)  # as the commands do
    logging.getLogger("eventx_jax").setLevel(logging.ERROR)
    reports = cycle(each.text.replace("\n", "") for each in ex.read(DEMO_CORPUS))
    articles = [[f"{each}（{number}）" for each in islice(reports, 8)] for number in range(10 * ARTICLES)]
    results = []
    for name in INPUTS:
        (small, _), (large, characters) = timed(name, articles[:ARTICLES]), timed(name, articles)
        results.append([name, f"{characters:,}", f"{large:.2f}", f"{large / small:.1f}", f"{characters / large:,.0f}"])
    headers = ["input", "characters", "seconds", "ratio", "characters/s"]
    print(table(headers, results, numeric=headers[1:]))


if __name__ == "__main__":
    main()
