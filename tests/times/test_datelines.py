import pytest

from eventx_jax import Document
from eventx_jax.times.datelines import report_date
from eventx_jax.times.dates import parse_date


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("中新网青河2025年3月5日电 仓库起火。", "2025-03-05"),
        ("仓库起火\n\n中新网12月14日电(记者 王青)", "--12-14"),
        ("新华社青河２月２９日专电", "--02-29"),
        ("中新社青河十月八日電", "--10-08"),
        ("青河网7月27日消息：仓库起火。", "--07-27"),
        ("12月14日电力中断。", None),
        ("据路透社12月14日消息，仓库起火。", None),
        ("中新网2月30日电", None),
        ("仓库起火。" * 100 + "中新网12月14日电", None),
    ],
)
def test_a_dateline(text, expected):
    assert report_date(Document(text=text)) == expected


def test_the_record_comes_first_if_its_date_is_clear():
    text = "中新网12月14日电"
    assert report_date(Document(text=text, fields={"date": "2023-12-14T18:30:00Z"})) == "2023-12-15"
    assert report_date(Document(text=text, fields={"date": "01/02/2024"})) == "--12-14"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NAIROBI, March 3 (Reuters) - A bus overturned.", "--03-03"),
        ("Bus overturns\n\nKISUMU, Kenya, Sept. 3, 2019 (AFP) — A bus overturned.", "2019-09-03"),
        ("March 3 (Reuters) - A bus overturned.", "--03-03"),
        ("Pune, Mar 3 (PTI) A bus overturned.", "--03-03"),
        ("DENVER (March 3, 2019) – A bus overturned.", "2019-03-03"),
        ("DENVER, March 3, 2019 /PRNewswire/ -- A plant closed.", "2019-03-03"),
        ("Bus overturns\nPublished: April 23, 2013 9:39 AM\nUpdated: April 24, 2013\nIt was full.", "2013-04-23"),
        ("Bus overturns\nLast updated at 11:24, Tuesday, 4 June 2013\nIt was full.", "2013-06-04"),
        ("Bus overturns\nMonday, February 18, 2019\xa0\nIt was full.", "2019-02-18"),
        ("Bus overturns\nBy Ann Lee | 18th Feb 2019, 9.15pm GMT\nIt was full.", "2019-02-18"),
        ("Bus overturns\nStaff Reporter Published June 3, 2024\nIt was full.", "2024-06-03"),
        ("Why did it overturn? Aug. 5, 2015 | 2:47 p.m. It was full.", "2015-08-05"),
        ("Bus overturns\n25/03/2019\nIt was full.", "2019-03-25"),
        ("Bus overturns\nPosted 03/04/2020\nIt was full.", None),
        ("On March 3, 2019, a bus overturned.", None),
        ("March 3, 2019 was a Sunday.", None),
        ("A bus overturned Sunday, March 3, 2019 at 9 a.m.", None),
        ("The report was published on March 3, 2019 by the ministry.", None),
        ("Born: March 3, 1950\nHe drove a bus.", None),
        ("A bus overturned. " * 50 + "\nMarch 3, 2019\n", None),
    ],
)
def test_an_english_dateline(text, expected):
    for written in (text, text.upper(), text.lower(), text.replace(" ", "  ")):
        assert report_date(Document(text=written)) == expected


@pytest.mark.parametrize(
    "written",
    [
        "March 3rd, 2019",
        "Sunday, March 3, 2019",
        "03-Mar-2019",
        "Published: Mar. 3, 2019 9:39 AM",
        "Sun 3 Mar 2019 21.39 GMT",
        "3 March 2019 at 9.39pm",
        "Updated 0230 GMT (1030 HKT) March 3, 2019",
        "Posted March 3, 2019 Updated March 4, 2019",
    ],
)
def test_a_records_date_in_english(written):
    assert parse_date(written).isoformat().startswith("2019-03-03")


def test_an_english_report_keeps_its_day_in_utc_unless_its_dateline_has_the_next_or_the_last():
    late, early = {"date": "2019-03-03T18:30:00Z"}, {"date": "2019-03-03T01:30:00Z"}
    assert report_date(Document(text="A bus overturned.", fields=late)) == "2019-03-03"
    assert report_date(Document(text="LIMA, March 2 (Reuters) - A bus overturned.", fields=early)) == "2019-03-02"
    assert report_date(Document(text="LIMA, May 2 (Reuters) - A bus overturned.", fields=early)) == "2019-03-03"
