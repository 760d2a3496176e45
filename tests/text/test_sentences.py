import textwrap
from itertools import pairwise

import pytest
from hypothesis import given

from eventx_jax.text.passages import passages
from eventx_jax.text.sentences import sentence_ends
from tests.samples import awkward_texts

CHINESE = "据青河县应急管理局消息，昨日晚间该县城东工业园区内一座存放纸箱的仓库突然起火并造成12人不同程度受伤。"
ENGLISH = "A fire at a Riverside Paper Company warehouse in North Lakeview injured 12 people on Monday, Mr. Lee said."


def sentences(text):
    return [each for start, end in pairwise([0, *sentence_ends(text)]) if (each := text[start:end].strip())]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "lines",
    [
        ["仓库起火", "客车侧翻", "3人死亡"],
        ["青河县一仓库起火致12人受伤", "白石县发生4.1级地震，暂无人员伤亡报告", "临江一客车侧翻"],
        ["青河县一仓库起火，12人受伤", CHINESE],
        ["一、青河县一座仓库起火，12人受伤", "二、白石县发生地震，3人受伤", "三、临江客车侧翻。"],
        ["Today:", "- a fire in Lakeview", "- a crash on the ring road"],
        ["Warehouse Fire Injures 12", ENGLISH],
        ["青河仓库起火", "\n".join(textwrap.wrap(CHINESE, 22))],
    ],
)
def test_a_headline_or_list_item_stands_alone(lines, line_end):
    assert sentences("\n".join(lines).replace("\n", line_end)) == [each.replace("\n", line_end) for each in lines]


@pytest.mark.parametrize("text", [CHINESE, ENGLISH])
def test_a_hard_wrap_of_any_width_ends_nothing(text):
    for width in range(16, len(text)):
        assert len(sentences(textwrap.fill(text, width))) == 1


@given(awkward_texts)
def test_ends_are_in_order_and_within_the_text(text):
    ends = sentence_ends(text)
    assert (ends == sorted(ends), ends[-1]) == (True, len(text))


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("仓库起火。Two people died. Police came. 客车侧翻。", ["Two people died. Police came."]),
        ("仓库起火 Two people died in the fire there", ["Two people died in the fire there"]),
        ("仓库起火。東京都内の倉庫で火災が発生した。", ["東京都内の倉庫で火災が発生した。"]),
        ("CCTV报道，Boeing 737坠毁。列车“のぞみ”停运。", []),
    ],
)
def test_passages_in_other_languages(text, foreign):
    assert [text[start:end] for start, end, languages in passages(text) if "chinese" not in languages] == foreign


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_english_sentences_end_alike_in_any_case(case):
    lines = ["Capt. Lee of the U.S. Army flew to the UK.", '"It fell on Sept. 3 at 2 p.m. local time."', "Two died."]
    assert sentences(case(" ".join(lines))) == list(map(case, lines))


@pytest.mark.parametrize(
    ("text", "is_english"),
    [
        ("Magnitude 6.1 quake hits Sulawesi, Indonesia", True),
        ("Two people die in a fire. (Agence de Presse Sénégalaise) (El País)", True),
        ("Bus crash", True),
        ("Un incendio deja tres muertos en Madrid", False),
        ("GEMPA BUMI MENGGUNCANG JAWA BARAT", False),
        ("Bei einem Brand in Köln starben zwei Menschen. Was war passiert?", False),
    ],
)
def test_english_is_told_from_other_languages_in_its_script(text, is_english):
    assert ["english" in each.languages for each in passages(text)] == [is_english]
