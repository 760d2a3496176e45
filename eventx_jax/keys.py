"""The names under which tables and records hold a report's text, title and date. The likeliest come first."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache

TEXT = (
    "text", "content", "body", "正文", "内容", "文本", "新闻内容", "新闻正文", "正文内容", "文章内容", "文章正文",
    "报道内容", "微博正文", "全文", "內容", "內文", "新聞內容", "article", "article_text", "article_body", "full_text",
    "main_text", "news_text", "news_content", "body_text", "sentence",
)  # fmt: skip
TITLE = ("title", "headline", "标题", "新闻标题", "文章标题", "题目", "標題", "新聞標題", "news_title", "article_title")
VAGUE_DATE = ("时间", "時間", "time")  # may hold an hour alone
DATE = (
    "date", "日期", "发布日期", "发布时间", "报道日期", "报道时间", "发表日期", "发表时间", "发稿时间", "刊发日期",
    "新闻时间", "發布日期", "發佈日期", "發布時間", "發佈時間", "pub_date", "pub_time", "publish_date", "publish_time",
    "published", "published_at", "published_date", "published_time", "publication_date", "date_published",
    "date_publish", "report_date", "created_at", "datetime", "timestamp", *VAGUE_DATE,
)  # fmt: skip
REMARK = re.compile(r"^\*|(?:\([^()]*\))?[*:]?$")  # *正文, 正文（必填） or Date (UTC)


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """`pubDate`, `Pub Date` and `pub_date` are one name."""
    return re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", name).casefold())


def find_keys(keys: Iterable[str], names: tuple[str, ...]) -> tuple[str, ...]:
    """Those of `keys` that spell one of `names`, in the order of `names`; then those that add a remark to one."""
    return _matching(tuple(keys), names)


@lru_cache(maxsize=256)  # the records of a file have the same keys
def _matching(keys: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    exact_first = sorted(keys, key=lambda key: key not in names)
    same = [key for name in names for key in exact_first if plain_name(key) == plain_name(name)]
    bare = {key: REMARK.sub("", plain_name(key)) for key in keys if key not in same}
    return (*same, *(key for name in names for key in bare if bare[key] == plain_name(name)))


def free_key(wanted: str, taken: Container[str]) -> str:
    """`wanted`, or failing that the first free one of `wanted_1`, `wanted_2` and so on."""
    key, number = wanted, 0
    while key in taken:
        number += 1
        key = f"{wanted}_{number}"
    return key
