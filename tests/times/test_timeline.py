from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from eventx_jax.times import chinese, timeline
from eventx_jax.times.periods import without_year
from eventx_jax.times.timeline import Timeline

REPORT = date(2024, 1, 2)
PIECES = [
    *"0123九十两年月日号时点分半初底至到前后起晚（）·-:，。",
    *("12", "31", "2024", "去年", "上", "周", "昨", "当", "凌晨", "下午", "腊月", "春节", "清明", "以来", "过去", "天"),
]


@settings(max_examples=500, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
    st.sampled_from([REPORT, without_year(2, 29), None]),
)
def test_any_phrase_gives_a_period_in_order_or_none(before, phrase, report):
    text = before + phrase
    if reading := chinese.read(phrase):
        period = Timeline(text, report).resolve(reading, len(before), len(text))
        assert period is None or period.start <= period.end


def test_a_phrase_that_stands_alone_leaves_the_text_unread(monkeypatch):
    monkeypatch.delattr(timeline, "fold")
    assert Timeline("昨天起火", REPORT).resolve(chinese.read("昨天"), 0, 2).day == date(2024, 1, 1)


def test_a_long_chain_of_days_is_followed():
    text = "2008年5月12日，" + "次日，" * 5000
    period = Timeline(text, REPORT).resolve(chinese.read("次日"), len(text) - 3, len(text) - 1)
    assert (period.day - date(2008, 5, 12)).days == 5000
