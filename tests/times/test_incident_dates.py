import pytest

from eventx_jax import Document
from eventx_jax.incident import AS_REPORTED
from eventx_jax.times.incidents import with_incident_dates
from tests.times.marking import incident_date


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[昨晚]", "2024-01-01"),
        ("[去年6月]", "2023-06"),
        ("[26年前]", "1998"),
        ("[五年前的4月16日]", "2019-04-16"),
        ("[去年汛期]", "2023"),
        ("[近日]", None),
        ("", None),
        # The first of several days
        ("[12月30日至1月2日]", "2023-12-30"),
        ("[30日起]", "2023-12-30"),
        ("[30日和31日]", "2023-12-30"),
        ("卫生部门1日称，[过去24小时]", "2023-12-31"),
        # Never in the future
        ("[1月20日]", "2023-01-20"),
        ("[明天]", None),
        # Never an "as of" time
        ("[截至2日8时]", None),
        ("截至当地时间[2日]，[31日]", "2023-12-31"),
        # From the text
        ("[当天]", "2024-01-02"),
        ("警方31日说，[当天]", "2023-12-31"),
        ("31日一地爆炸。[两小时后]", "2023-12-31"),
        ("近日，有人报警。[当晚]", None),
        # Several spans
        ("[去年]，[去年12月30日]", "2023-12-30"),
        ("[晚上十点]，[昨天]", "2024-01-01"),
        ("[2016年]开业。今天有人作证，[早上10时]", "2016"),
        # An event's name
        ("“[12·18]”", "2023-12-18"),
        ("“[5·12]”", "--05-12"),
        ("2008年5月12日地震。“[5·12]”", "2008-05-12"),
        # Spans that are cut short, or too long
        ("2019年[6月21日]", "2019-06-21"),
        ("[12月1]8日", "2023-12-18"),
        ("[31日晚在城]东", "2023-12-31"),
        ("[某个夜晚]", None),
    ],
)
def test_an_incident_in_a_report_of_2_january(marked, expected):
    assert incident_date(marked, "2024-01-02") == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[2008年5月12日]", "2008-05-12"),
        ("[5月12日]", "--05-12"),
        ("[2月29日]", "--02-29"),
        ("[12日]", None),
        ("[昨天]", None),
        ("2008年5月12日地震。[13日]", "2008-05-13"),
        ("中新网1月1日电 [昨天]", "--12-31"),
        ("中新网3月1日电 [28日]", "--02-28"),
        ("中新网3月1日电 [周五]", None),
        ("中新网3月1日电 [去年]", None),
        ("中新网2024年3月1日电 [昨天]", "2024-02-29"),
    ],
)
def test_an_incident_in_a_record_with_no_date(marked, expected):
    assert incident_date(marked) == expected


def test_a_document_without_incidents_is_left_alone():
    document = Document(text="昨天起火", fields={"date": "2024-01-02"})
    assert with_incident_dates(document) is document


@pytest.mark.parametrize(
    ("marked", "date", "expected"),
    [
        ("A fire kills three in Leeds", "2024-01-02", "2024-01-02"),
        ("A fire kills three [late on Monday]", "2024-01-02", "2024-01-01"),
        ("A fire kills three [at rush hour]", "2024-01-02", "2024-01-02"),
        ("LEEDS, March 3 (Reuters) - A fire kills three", None, "--03-03"),
        ("A fire kills three in Leeds", None, None),
        ("仓库", "2024-01-02", "2024-01-02"),
    ],
)
def test_the_days_news_takes_the_reports_day_unless_a_span_gives_one(marked, date, expected):
    assert incident_date(marked, date, given=AS_REPORTED) == expected
