import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax import Span
from eventx_jax.text.counts import is_lower_bound, is_mixed, read_count
from eventx_jax.text.counts.english_numbers import SMALL, TENS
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


ENGLISH = {
    0: "no injuries|nobody|no one|No-one was hurt|none|none of the 40 passengers|zero deaths|not a single person"
    "|no immediate reports of casualties|escaped unhurt|without serious injury|all 90 passengers survived",
    1: "a 28-year-old man|John Smith, 42,|John Smith (42)|the driver|a mother of four|one of the climbers|his boss"
    "|an F-16 pilot|a Boeing 737 pilot|a two-star general|an eight-month-old baby|a third person|a woman in her 60s"
    "|a crew member|the group’s No. 2 commander|a Department of Parks and Wildlife ranger|a boy aged 7|a Swiss"
    "|Carmen|a man who had two children|17-year-old|a man, 42|the sheriff’s deputy",
    2: "a man and his daughter|a couple|an elderly couple|both pilots|pilot and co-pilot|her parents|two or three"
    "|Ann Lee, 42, and Bo Park, 40|two boys aged 5 and 7|two boys, 5 and 7|two of the 30 passengers|twins",
    3: "the driver and two passengers|a man, his wife and their son|two men and a woman|three more|another three"
    "|a woman, 31, and her two children|a mother of four and two of her sons|a man aged 40 and two boys",
    4: "two couples|a four-member crew",
    5: "a family of five|Five 15-year-old girls|five people, including two children|five  COVID-19 patients"
    "|five people, two of them children|five people (three men and two women)",
    6: "half a dozen|a half-dozen people",
    12: "a dozen|a further 12|12 women and children|twelve men, women and children|all but two of the 14",
    24: "two dozen|twenty four people",
    47: "47 people|at least 47|no fewer than 47|up to 47|47 or more|a total of 47|some 47 people|４７ people",
    50: "50 to 60|50-60 people|between 50 and 60 people|fifty or sixty",
    62: "all 62 on board|all 55 passengers and seven crew",
    83: "Eighty-three|eighty–three people",
    100: "a hundred|100-plus|100+ people|one hundred|an estimated 100 Chinese",
    105: "a hundred and five people|one hundred five",
    200: "between two hundred and three hundred|a couple of hundred",
    1200: "1,200|1,200 people|1 200 people|twelve hundred|one thousand two hundred",
    250_000: "a quarter of a million|2.5 lakh people",
    1_500_000: "1.5 million",
    None: "dozens|several|scores|Firefighters|people|his wife and children|several hundred|a few dozen|the crew"
    "|tens of thousands|an unknown number of people|all on board|some|three families|crewmen|Israelis|100s"
    "|two guards and several inmates|five soldiers and their families|a family|army officers|others|15-year-olds",
}


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("count", ENGLISH)
def test_an_english_phrase_gives_its_count_in_any_case(count, case):
    phrases = case(ENGLISH[count]).split("|")
    assert {phrase: read_count(phrase) for phrase in phrases} == dict.fromkeys(phrases, count)


def test_capitals_tell_a_name_from_a_plural():
    assert [read_count(each) for each in ("Tom Rogers", "Ana Flores", "Dennis", "army cadets")] == [1, 1, 1, None]


def marked(text):
    """The span in square brackets, and the text without them."""
    start, end = text.index("["), text.index("]") - 1
    text = text.replace("[", "").replace("]", "")
    return Span(start, end, text[start:end]), text


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(
    ("test", "expected", "texts"),
    [
        (is_lower_bound, True, "At least [47] died|more  than [a dozen people]|over [200]|[47] or more|[100-plus]"),
        (is_lower_bound, True, "hurt [100]-plus|[50 to 60] died|the toll tops [300]|no fewer than [nine]"),
        (is_lower_bound, True, "at least another [five]|[at least 47]|toll: [47]+|造成至少[47]人死亡"),
        (is_lower_bound, False, "about [47]|at least 3 died and [5] were hurt|no more than [ten]|up to [30]"),
        (is_lower_bound, False, "ran over [12 people]|charged over [two deaths]|[two boys aged 5 to 7]|[two more]"),
        (is_mixed, True, "[20] dead or missing|[20 dead] or missing|killed or wounded [30]|[12 casualties]"),
        (is_mixed, True, "[12] casualties|[Nine people] have been killed or injured|[40] dead and wounded."),
        (is_mixed, True, "killing and injuring at least [30 people]|[20] killed, wounded or missing|共[20]伤亡"),
        (is_mixed, False, "[no casualties]|[no one] was killed or injured|[20] dead and 5 missing|[9] died"),
        (is_mixed, False, "left [5] dead and injured 30|left 5 dead and injured [30]|killed 5 and wounded [30]"),
        (is_mixed, False, "[two] are missing and feared dead|[3] died and more casualties are feared"),
    ],
)
def test_english_bounds_and_mixed_counts_are_known(test, expected, texts, case):
    texts = case(texts).split("|")
    assert {text: test(*marked(text)) for text in texts} == dict.fromkeys(texts, expected)


@given(st.integers(1, 999_999))
def test_any_english_number_is_read_as_it_is_said(number):
    names = {value: word for word, value in (SMALL | TENS).items()}

    def say(value):
        for size, word, joint in ((1000, "thousand", " "), (100, "hundred", " and ")):
            if value >= size:
                return f"{say(value // size)} {word}" + (joint + say(value % size) if value % size else "")
        return names.get(value) or f"{names[value - value % 10]}-{names[value % 10]}"

    assert read_count(f"{say(number)} people") == read_count(f"{number:,} people") == number


PIECES = "a|1|1,200|.|,|-|(|)|and|of|to|no|all but|half|dozen|million|two|men|aged|year-old|family|both|İ|²| | "


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=12), st.sampled_from(["", " "]))
def test_no_english_phrase_fails(pieces, joint):
    assert (read_count(joint.join(pieces)) or 0) >= 0
