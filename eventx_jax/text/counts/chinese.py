"""How many people a Chinese phrase counts."""

import re

from eventx_jax.document import Span
from eventx_jax.text.folding import fold
from eventx_jax.text.numerals import NUMBER, to_number

DENIAL = re.compile(r"无(?![家辜业名])|没|未(?!成年|婚|满)|否认|排除|^零")  # 暂无人员伤亡
NOT_ONE = re.compile(r"(?<=[无有])一(?=[人伤死例])")  # 无一伤亡
VAGUE = re.compile(r"[数几多][十百千万人名位个具死伤]|部分|若干|大[量批]|不少|[一有]些|[许众很]多|^有人")  # 数十人
NOT_PEOPLE = re.compile(
    rf"{NUMBER}[多余]?(?:周?岁|个?月|天|年级?|[号路班楼旬后]|[辆架艘].)"  # 28岁, 一辆车
    rf"|第{NUMBER}|一家(?=.口)"  # 第二名, 一家三口
)
RANGE = re.compile(rf"({NUMBER})[-~至到]{NUMBER}")  # 50至60人
AND = re.compile(r"以?及|(?<![维共])和(?!平)|(?<!参)与|、")  # 妻子及三个儿女, but not 维和人员
COUNTED = re.compile(rf"({NUMBER})[多余几来]?([万千]?)[多余]?(?=[名人位个具例口死伤亡男女大小重轻])")  # 10余万人, 2死
LEADING = re.compile(rf"^(?:至少|最少|超过?|逾|大?约|将?近|上|另外?|[这那该])?({NUMBER})()")  # 两学生
PAIR = re.compile(r"一对|夫[妇妻]|父[子女母]|母[子女]|情侣|兄[弟妹]|姐[弟妹]|俩")
MORE_BEFORE = re.compile(r"(?:至少|最少|起码|超过?|逾|不[少低]于|多于)已?(?:[有致达]|造成|导致)?$")  # 至少有
MORE_WITHIN = re.compile(
    rf"至少|最少|起码|以上|[超逾]过?{NUMBER}|上[百千万]"  # 逾百人
    r"|[\d十百千万][多余几]|\d[-~至到]\d"  # 10余人
)
MIXED = re.compile(r"伤亡|死伤|(?:死亡|遇难|丧生)或(?:失|受伤|下落)")  # 20人伤亡
CONTEXT = 8  # characters


def read_count(phrase: str) -> int | None:
    phrase = NOT_PEOPLE.sub("", RANGE.sub(r"\1", fold(phrase)[0].replace(" ", "")))
    if DENIAL.search(phrase) and not COUNTED.search(NOT_ONE.sub("", phrase)):
        return 0
    counts = [_people(part) for part in AND.split(phrase) if part]
    return None if None in counts or not counts else sum(count or 0 for count in counts)


def _people(phrase: str) -> int | None:
    vague, counted = VAGUE.search(phrase), COUNTED.search(phrase)
    if vague and not (counted and counted.start() < vague.start()):  # 数十人, but not 十多人
        return None
    numbers = COUNTED.findall(phrase)
    if not numbers and PAIR.search(phrase):
        return 2
    values = [to_number(number + unit) for number, unit in numbers or LEADING.findall(phrase)]
    # In 3名男子 and 1男2女 alike the numbers add up, but in 3人(1男2女) the first is the total.
    if len(values) > 2 and values[0] == sum(values[1:]):
        return values[0]
    return sum(values) if values else 1


def is_lower_bound(span: Span, text: str) -> bool:
    before = fold(text[max(span.start - CONTEXT, 0) : span.start])[0].rstrip()
    is_more = MORE_BEFORE.search(before) or MORE_WITHIN.search(fold(span.text)[0])
    return bool(is_more) or text.startswith("以上", span.end)


def is_mixed(span: Span, text: str) -> bool:
    return bool(MIXED.match(fold(text[span.end : span.end + CONTEXT])[0]))
