import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax import Span
from eventx_jax.text.counts import is_lower_bound, is_mixed, read_count
from eventx_jax.text.numerals import to_number


@pytest.mark.parametrize(
    ("count", "phrases"),
    [
        (0, "无人员伤亡 暂未收到人员伤亡报告 沒有人受傷 无一伤亡 无一人死亡 零伤亡"),
        (1, "一名28岁男子 驾驶员 王一 张三 1死 一個8個月大嬰兒 一名未成年人 一名无辜路人 一辆货车司机 第二名被困者"),
        (2, "两名矿工 ２人 两学生 一男一女 一对夫妇 母女俩 兩死 司机和乘客"),
        (3, "一家三口 3名维和人员 三四人 3人(1男2女) 3名和平示威者"),
        (4, "妻子及三个儿女 一位母亲和三名孩子"),
        (10, "10余人 十多人 十几名工人 至少10人"),
        (50, "50至60人 五十来人"),
        (105, "一百零五人 105名乘客"),
        (120, "一百二十人"),
        (1200, "1,200人 一千二百多人 1200余名居民"),
        (39000, "3.9万人 三万九千人"),
        (100000, "10余万人 十万人"),
        (None, "数十人 多人 多名学生 几百人 部分乘客 有人"),
    ],
)
def test_a_phrase_gives_its_count(count, phrases):
    assert {phrase: read_count(phrase) for phrase in phrases.split()} == dict.fromkeys(phrases.split(), count)


@pytest.mark.parametrize(
    ("before", "phrase", "after", "expected"),
    [
        ("造成至少", "47人", "死亡", True),
        ("至少已造成", "47人", "死亡", True),
        ("已有超過", "47人", "死亡", True),
        ("造成", "10余人", "受伤", True),
        ("造成", "上百人", "受伤", True),
        ("造成", "10人", "以上受伤", True),
        ("造成", "47人", "死亡", False),
        ("造成约", "47人", "死亡", False),
        ("造成至少3人死亡、", "5人", "受伤", False),
        ("造成", "一名超市员工", "受伤", False),
    ],
)
def test_a_lower_bound_is_marked(before, phrase, after, expected):
    span = Span(len(before), len(before + phrase), phrase)
    assert is_lower_bound(span, before + phrase + after) is expected


@pytest.mark.parametrize(
    ("phrase", "after", "expected"),
    [("20人", "傷亡", True), ("20人", "死亡或失踪", True), ("20人", "死亡", False), ("无人员", "伤亡", False)],
)
def test_a_count_of_two_tolls_together_is_known(phrase, after, expected):
    assert is_mixed(Span(0, len(phrase), phrase), phrase + after) is expected


@given(st.integers(1, 99_999))
def test_any_number_is_read_as_it_is_said(number):
    said = "".join(
        "零" if digit == "0" else "零一二三四五六七八九"[int(digit)] + unit
        for digit, unit in zip(f"{number:05}", ["万", "千", "百", "十", ""], strict=True)
    ).strip("零")
    assert to_number(said) == to_number(f"{number:,}") == number


@given(st.text("0123456789.,零一两十百万亿多余几人名岁和至-无 ", max_size=32))
def test_no_phrase_fails(phrase):
    assert (read_count(phrase) or 0) >= 0
