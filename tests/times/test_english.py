"""Unless a test says otherwise, the report is of Tuesday 12 March 2024."""

import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventx_jax.times import english
from eventx_jax.times.periods import without_year
from eventx_jax.times.timeline import Timeline
from tests.times.marking import event_value, incident_date

REPORT = "2024-03-12"


def spellings(marked):
    return marked, marked.upper(), marked.lower(), marked.replace(" ", "  ").replace("'", "’")


def days(first, last=None):
    return f"{first}T00:00 {last or first}T23:59"


EVENTS = {
    "[Monday]": days("2024-03-11"),
    "[Tuesday]": days("2024-03-12"),
    "[Wednesday]": days("2024-03-06"),
    "[late on Monday night]": "2024-03-11T21:00 2024-03-11T23:59",
    "[last night]": "2024-03-11T18:00 2024-03-11T23:59",
    "[1 a.m. last night]": "2024-03-12T01:00 2024-03-12T01:59",
    "[overnight]": "2024-03-11T18:00 2024-03-12T05:59",
    "[yesterday morning]": "2024-03-11T00:00 2024-03-11T11:59",
    "[Sunday afternoon]": "2024-03-10T12:00 2024-03-10T17:59",
    "[the early hours of Friday morning]": "2024-03-08T00:00 2024-03-08T05:59",
    "[on 3 March]": days("2024-03-03"),
    "[March 3rd, 2019]": days("2019-03-03"),
    "[Sept. 11]": days("2023-09-11"),
    "[the Fourth of July]": days("2023-07-04"),
    "[Thursday (Feb 1)]": days("2024-02-01"),
    "[last week]": days("2024-03-04", "2024-03-10"),
    "[late last month]": days("2024-02-21", "2024-02-29"),
    "[last year]": days("2023-01-01", "2023-12-31"),
    "[earlier this month]": days("2024-03-01", "2024-03-12"),
    "[later this week]": days("2024-03-12", "2024-03-17"),
    "[the past seven days]": days("2024-03-06", "2024-03-12"),
    "[since Friday]": days("2024-03-08", "2024-03-12"),
    "[last Tuesday]": days("2024-03-05"),
    "It shut last [Tuesday].": days("2024-03-05"),
    "[last March]": days("2023-03-01", "2023-03-31"),
    "[next Tuesday]": days("2024-03-19"),
    "[this Thursday]": days("2024-03-14"),
    "[two days ago]": days("2024-03-10"),
    "in [2011]": days("2011-01-01", "2011-12-31"),
    "[October 2011]": days("2011-10-01", "2011-10-31"),
    "[the 1990s]": days("1990-01-01", "1999-12-31"),
    "[the mid-1990s]": days("1993-01-01", "1996-12-31"),
    "[around 3:30 a.m. local time Tuesday]": "2024-03-12T03:30 2024-03-12T03:30",
    "[0230 GMT]": "2024-03-12T02:30 2024-03-12T02:30",
    "[9 o'clock on Sunday evening]": "2024-03-10T21:00 2024-03-10T21:59",
    "[noon yesterday]": "2024-03-11T12:00 2024-03-11T12:59",
    "[just before midnight on Sunday]": "2024-03-10T23:00 2024-03-10T23:59",
    "[shortly after midnight on Sunday]": "2024-03-10T00:00 2024-03-10T00:59",
    "[4:40 on Sunday]": days("2024-03-10"),
    "It shut at [3 p.m.] on Friday.": "2024-03-08T15:00 2024-03-08T15:59",
    "[3-5 March]": days("2024-03-03", "2024-03-05"),
    "[Dec. 30 to Jan. 2, 2011]": days("2010-12-30", "2011-01-02"),
    "[Friday through Sunday]": days("2024-03-08", "2024-03-10"),
    "[between 11 and 2 p.m. on Friday]": "2024-03-08T11:00 2024-03-08T14:00",
    "in [2009–10]": days("2009-01-01", "2010-12-31"),
    "[over the weekend]": days("2024-03-09", "2024-03-10"),
    "[New Year's Eve]": days("2023-12-31"),
    "[Good Friday 2019]": days("2019-04-19"),
    "on [25/02/2020]": days("2020-02-25"),
    # Plans
    "They will meet on [Friday].": days("2024-03-15"),
    "On [Friday], the council will meet.": days("2024-03-15"),
    "The vote is set for [June 3].": days("2024-06-03"),
    "He said on [Friday] that he will go.": days("2024-03-08"),
    "On [Friday] it passed a law to say what will change.": days("2024-03-08"),
    "They will look into [Friday]'s crash.": days("2024-03-08"),
    # From the text
    "It shut on May 3, 2011. [The next day] it burned.": days("2011-05-04"),
    "It shut on May 3, 2011. [The following Monday] it burned.": days("2011-05-09"),
    "It shut on Friday, police said on Monday. At [3 p.m.] it burned.": "2024-03-08T15:00 2024-03-08T15:59",
    "It was the worst since 2011, and came on [March 3].": days("2024-03-03"),
    "In 2011, it burned on [December 3].": days("2011-12-03"),
    "The man, jailed on May 3, 2011, died on [Wednesday].": days("2024-03-06"),
    **dict.fromkeys(["on [03/04/2020]", "[February 30]", "[25:00 GMT]", "[Monday and Friday]", "[last summer]"]),
    **dict.fromkeys(["[recently]", "[three days]", "[every Monday]", "[two years ago]", "[the next day]"]),
}
INCIDENTS = {
    "[Tuesday]": "2024-03-12",
    "[overnight]": "2024-03-12",
    "[last night]": "2024-03-11",
    "[the weekend]": "2024-03-09",
    "[this weekend]": "2024-03-09",
    "[3-5 May]": "2023-05-03",
    "[Monday and Tuesday]": "2024-03-11",
    "[last week]": "2024-03",
    "[three weeks ago]": "2024-02",
    "[a week ago]": "2024-03-05",
    "[nearly thirty-eight years ago]": "1986",
    "[last summer]": "2023",
    "[a year earlier]": "2023",
    "It shut in May 2011, but had burned [a year earlier].": "2010",
    "It shut in 2011. It burned in [October of that year].": "2011-10",
    "Crews left [two days after] a fire.": "2024-03-10",
    "the [2011 rainy season]": "2011",
    "the [Sept. 11] attacks": "2001-09-11",
    "the [June 3] fire of [2015]": "2015-06-03",
    "It burned on June 3, 2015. The [June 3] fire": "2015-06-03",
    **dict.fromkeys(["[the 1990s]", "[tomorrow]", "[next Friday]", "[later this week]", "on [03/04/2020]"]),
    **dict.fromkeys(["[74,000 years ago]", "[two days before the March 3 vote]"]),
    # The time of a count is not the incident's.
    **dict.fromkeys(["As of [Monday], 3 were dead.", "[As of 6 p.m.] 3 were dead.", "It rose to 3 by [Monday night]."]),
    "By [Monday] rescuers had found 3.": None,
    "It was hit by [Monday]'s storm.": "2024-03-11",
    "It was hit by [2011] floods.": "2011",
    # Spans that are cut short, or too long
    "on [June 21], 2019": "2019-06-21",
    "at [about 3 p.m.] on Friday": "2024-03-08",
    "on Easter [Sunday]": "2023-04-09",
    "following [Saturday]'s crash": "2024-03-09",
    "[Friday in Leeds]": "2024-03-08",
    "a [1965] march": "1965",
    "Up to 20 may have died at [3 p.m.]": "2024-03-12",
}


@pytest.mark.parametrize("marked", EVENTS)
def test_an_events_time(marked):
    assert {event_value(each, REPORT) for each in spellings(marked)} == {EVENTS[marked]}


@pytest.mark.parametrize("marked", INCIDENTS)
def test_an_incidents_date(marked):
    assert {incident_date(each, REPORT) for each in spellings(marked)} == {INCIDENTS[marked]}


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Monday]", None),
        ("[March 3]", "--03-03"),
        ("[Easter Sunday]", None),
        ("LIMA, March 1 (Reuters) - It burned [yesterday].", "--02-28"),
        ("LIMA, March 1 (Reuters) - It burned on [Monday].", None),
        ("Mill burns\nMonday, February 18, 2019\nIt burned on [Saturday].", "2019-02-16"),
    ],
)
def test_an_incident_in_a_record_with_no_date(marked, expected):
    assert incident_date(marked) == expected


def test_a_week_in_two_months_is_dated_by_most_of_its_days():
    assert incident_date("[last week]", "2024-05-08") == "2024-05"
    assert incident_date("[last week]", "2024-06-04") == "2024-05"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("昨天仓库停电。A fire broke out on [Friday].", "2024-03-08"),
        ("A fire broke out on Friday. 仓库[昨天]", "2024-03-11"),
        ("3月5日仓库停电。A fire broke out [the next day].", "2024-03-06"),
        ("The power failed on March 5. [次日]仓库", "2024-03-06"),
    ],
)
def test_a_text_in_both_languages(marked, expected):
    assert incident_date(marked, REPORT) == expected
    assert event_value(marked, REPORT) == days(expected)


def test_chinese_text_loads_no_english():
    script = (
        "import sys; from tests.times.marking import incident_date;"
        "print(incident_date('中新网3月5日电 据BBC报道，[14:30]'), 'eventx_jax.times.english' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert done.stdout == "--03-05 False\n", done.stderr


WORDS = (
    "0 3 31 99 999 2011 0230 3:30 25:61 1/2/20 1990s p.m. GMT May Feb. Monday weekend Easter last this next that the "
    "past day days weeks years ago later after since to and - late night overnight midnight yesterday few a ( ) ,"
)
PHRASES = st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join)


@settings(max_examples=300, deadline=None)
@given(PHRASES, PHRASES, st.sampled_from([date(2024, 3, 12), without_year(2, 29), None]))
def test_any_phrase_gives_a_period_in_order_or_none(before, phrase, report):
    text = f"{before} {phrase}"
    if reading := english.read(phrase):
        period = Timeline(text, report).resolve(reading, len(before) + 1, len(text))
        assert period is None or period.start <= period.end
