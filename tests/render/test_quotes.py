import pytest

from eventx_jax.render.quotes import MOST_QUOTES, evidence_of
from tests.merging.reports import document, incident
from tests.render.news import news, told, toll


def test_each_value_is_quoted_and_no_other_sentence():
    [evidence] = evidence_of(news()[1])
    assert evidence["quotes"] == [
        ["𠮷记者获悉，", ["佛山永丰家具厂", "place"], ["火灾", "mentions"], "已致", ["4人", "dead"], "死亡。"],
        ["起火原因为", ["电线短路", "cause"], "。"],
    ]


def test_spans_may_be_shared_or_nested():
    fields = {"cause": "燃气爆炸", "dead": toll(0, "无伤亡"), "injured": toll(0, "无伤亡")}
    [evidence] = evidence_of(told("a", None, "燃气爆炸，无伤亡。", "explosion", "爆炸", **fields))
    marked = [["燃气", "cause"], ["爆炸", "mentions", "cause"], "，", ["无伤亡", "dead", "injured"], "。"]
    assert evidence["quotes"] == [marked]


@pytest.mark.parametrize(("counts", "quotes"), [("33", 1), ("35", 2), ("12345678", MOST_QUOTES)])
def test_the_parts_of_a_toll_are_quoted_but_not_its_repeats(counts, quotes):
    text = "".join(f"火灾致{count}人死亡。" for count in counts)
    spans = [{"start": 8 * at + 3, "end": 8 * at + 5, "text": f"{count}人"} for at, count in enumerate(counts)]
    fire = incident(text, "fire", "火灾") | {"dead": {"count": 8, "spans": spans}}
    assert len(evidence_of(document("a", None, text, fire))[0]["quotes"]) == quotes


@pytest.mark.parametrize(("link", "kept"), [("HTTP://a.example/1", True), ("javascript:alert(1)", False), (7, False)])
def test_only_a_web_address_becomes_a_link(link, kept):
    [evidence] = evidence_of(told("a", None, "起火。", "fire", "起火", {"链接": link, "标题": "火" * 999}))
    assert (evidence["url"], evidence["title"]) == (link if kept else "", "火" * 200 + "…")
