import pytest

from eventx_jax import Document
from eventx_jax.times.phrases import with_time_values
from tests.samples import event


def value(before, phrase, date="2024-01-02"):
    pytest.importorskip("jionlp")
    text = f"{before}{phrase}起火"
    document = Document(text=text, events=[event(text, "起火", None, [("Time", phrase)])], fields={"date": date})
    with_time_values(document)
    found = document.events[0].arguments[0].value
    return found and f"{found['from'][:16]} {found['to'][:16]}"


@pytest.mark.parametrize(
    ("before", "phrase", "expected"),
    [
        ("", "12月31日", "2023-12-31T00:00 2023-12-31T23:59"),
        ("", "３１日晚", "2023-12-31T18:00 2023-12-31T23:59"),
        ("", "1月1日", "2024-01-01T00:00 2024-01-01T23:59"),
        ("", "昨晨6点过", "2024-01-01T06:00 2024-01-01T06:59"),
        ("", "昨日（1月1日）凌晨1时许", "2024-01-01T01:00 2024-01-01T01:59"),
        ("", "周五", "2023-12-29T00:00 2023-12-29T23:59"),
        ("演习将于", "9日", "2024-01-09T00:00 2024-01-09T23:59"),
        ("12月20日，仓库停电。", "当日", "2023-12-20T00:00 2023-12-20T23:59"),
        ("12月20日停电，次日恢复。", "当晚10时许", "2023-12-21T22:00 2023-12-21T22:59"),
        ("12月20日，仓库停电。", "下午2点半", "2023-12-20T14:30 2023-12-20T14:30"),
        ("2008年5月12日地震，", "13日", "2008-05-13T00:00 2008-05-13T23:59"),
        ("昨日下午6时许停电，", "6时10分", None),
        ("昨日上午6时许停电，", "6时10分", "2024-01-01T06:10 2024-01-01T06:10"),
        *(("", phrase, None) for phrase in ("此时", "三年来", "去年春节")),
        *(("", phrase, None) for phrase in ("当日", "目前", "近日", "5分钟", "五天后", "2月30日", "9日午饭后", "每年")),
    ],
)
def test_a_phrase_in_a_report_of_2_january(before, phrase, expected):
    assert value(before, phrase) == expected


@pytest.mark.parametrize("date", [None, "", "01/02/2024", "soon"])
def test_no_date_is_ever_assumed(date):
    assert value("", "昨天", date) is None


def test_a_time_in_utc_is_counted_from_its_day_in_china():
    assert value("", "今天", "2024-01-01T18:30:00Z") == "2024-01-02T00:00 2024-01-02T23:59"
