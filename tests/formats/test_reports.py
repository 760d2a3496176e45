import json
from datetime import date

import pytest

from eventx_jax import read
from eventx_jax.times.dates import day_in_china, parse_date, written_date


def day(written):
    moment = parse_date(written)
    return moment and day_in_china(moment)


@pytest.mark.parametrize(
    "written",
    [
        *("2024-01-02", "2024/1/2", "２０２４年1月2日 星期二", 20240102, "2024.01.02T08:00:00+08:00", "20240102.0"),
        *(45293, "45293.75", 1704153600, "1704153600000", 1704130000.5, "2024-01-01T18:30:00Z"),
        *("Tue, 02 Jan 2024 23:00:00 -0500", "Mon, 01 Jan 2024 17:00:00 GMT", "January 2, 2024", "02-Jan-2024"),
        *("202401020800", "20240102080000", "二〇二四年一月二日", "24/1/2", "2024-01-0208:00", "2024-01-02T24:00:00"),
        *("发布时间：2024-01-02", "2024-1-2 上午8:00"),
    ],
)
def test_dates_as_people_and_programs_write_them(written):
    assert day(written) == date(2024, 1, 2)


def test_tens_in_chinese_numerals():
    assert [day(f"二零二三年十二月{each}日").day for each in ("十", "十一", "二十", "三十一")] == [10, 11, 20, 31]


@pytest.mark.parametrize(
    "written", ["1/2/2024", "01/02/24", "2024-02-30", "2024年1月", "Jan 2024", "2 January", 12, ""]
)
def test_a_date_that_is_open_or_incomplete_is_none(written):
    assert parse_date(written) is None


def table(tmp_path, header, rows, **options):
    (tmp_path / "a.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    return list(read(tmp_path, labelled=False, **options))


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (["25/1/2024"], date(2024, 2, 1)),
        (["2024-03-04", "1/25/2024 8:00"], date(2024, 1, 2)),
        (["3/4/2024"], None),
        (["25/1/2024", "1/25/2024"], None),
    ],
)
def test_other_rows_settle_which_comes_first(tmp_path, caplog, others, expected):
    documents = table(tmp_path, "text,date", [f"{n},{each}" for n, each in enumerate(["1/2/2024", *others])])
    assert [each.text for each in documents] == list(map(str, range(1 + len(others))))
    assert day(written_date(documents[0])) == expected
    assert ("line 2 ('1/2/2024')" in caplog.text) == (expected is None)


@pytest.mark.parametrize("key", ["时间", "publish_time", "pubDate", "报道日期", "发表时间", "Published At"])
def test_the_date_is_found_under_one_list_of_names_in_every_format(tmp_path, caplog, key):
    (tmp_path / "b.jsonl").write_text(json.dumps({"text": "a", key: "2024-01-02"}))
    assert list(map(written_date, table(tmp_path, f"text,{key}", ["a,2024-01-02"]))) == ["2024-01-02"] * 2
    assert caplog.text.count(f"the date is in {key!r}") == 1


def test_a_title_is_joined_when_asked_and_otherwise_said_to_be_unread(tmp_path, caplog):
    rows = ["仓库起火,正在调查。", ",客车侧翻。"]
    joined = table(tmp_path, "标题,text", rows, title_column="标题")
    assert ([each.text for each in joined], caplog.text) == (["仓库起火\n\n正在调查。", "客车侧翻。"], "")
    assert [each.text for each in table(tmp_path, "标题,text", rows)] == ["正在调查。", "客车侧翻。"]
    assert "titles left unread, which --title-column 标题 would join to the text: 1" in caplog.text
