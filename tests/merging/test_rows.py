import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.incident import incidents_of
from eventx_jax.merging.rows import Row, RowSource, merge, with_stories
from tests.merging.reports import FOSHAN, LINXIA, document, incident, quake, report


def only_row(*documents):
    (row,) = merge(documents)
    return row


def test_a_row_has_every_key_and_none_for_what_is_unknown():
    row = only_row(report("a", None, "起火了。", "fire", "起火", injured={}))
    assert list(row) == list(Row.__annotations__)
    assert list(row["sources"][0]) == list(RowSource.__annotations__)
    assert {name for name, value in row.items() if value is not None} == {"id", "kind", "sources"}
    assert json.loads(json.dumps(row)) == row


def test_no_incidents_give_no_rows():
    assert merge([Document(text="晴。"), Document(text="晴。", fields={"incidents": 3})]) == []


@pytest.mark.parametrize(
    ("tolls", "dead"),
    [
        ([("2023-12-31", 90), ("2024-01-02", 84)], 84),
        ([("2023-12-31", 90), ("2023-12-31", 96), ("2024-01-02", None)], 96),
        ([("2023-12-31", 90), (None, 120)], 90),
        ([(None, 90), (None, 120)], 120),
        ([("2023-12-31", 2), ("2024-01-01", 0)], 0),
        ([("2023-12-31", 90), ("本报1月2日电", 84)], 84),
        ([("本报12月31日电", 90), ("本报1月2日电", 84)], 84),
        ([("本报12月31日电", 90), ("2024-01-02", 84)], 84),
        ([("本报12月31日电", 90), ("本报9月2日电", 84)], 84),
    ],
)
def test_the_toll_is_the_latest_dated_reports_or_else_the_highest(tolls, dead):
    reports = []
    for name, (written, count) in zip("abc", tolls, strict=False):
        fields = {} if count is None else {"dead": count}
        is_dateline = written and written.endswith("电")
        reports.append(quake(name, None, f"{written} ", **fields) if is_dateline else quake(name, written, **fields))
    assert only_row(*reports)["dead"] == dead


def test_each_toll_comes_from_its_own_latest_report_with_its_bound():
    first = quake("a", "2023-12-31", dead=9, injured={"count": 40, "at_least": True})
    row = only_row(first, quake("b", "2024-01-01", dead=12))
    assert (row["dead"], row["dead_at_least"], row["injured"], row["injured_at_least"]) == (12, False, 40, True)
    assert [(each["id"], each["date"], each["dead"]) for each in row["sources"]] == [
        ("b", "2024-01-01", 12),
        ("a", "2023-12-31", 9),
    ]


def test_one_reports_error_is_outvoted():
    wrong = quake("c", "2024-01-01", date="2023-12-31", city="甘南")
    row = only_row(quake("a", "2023-12-31"), quake("b", "2023-12-31"), wrong)
    assert (row["date"], row["city"]) == ("2023-12-30", "临夏")


def test_a_cause_that_one_of_many_reports_gives_is_left_out():
    stray = quake("a", "2023-12-31", "寒潮中，", cause="寒潮")
    others = [quake(str(number), "2023-12-31") for number in range(20)]
    assert only_row(stray, *others[:3])["cause"] == "寒潮"
    assert only_row(stray, *others)["cause"] is None


def test_the_most_precise_date_and_place_stand():
    vague = [
        quake(name, None, date=date, city=None)
        for name, date in zip("bcd", ["2023-12", "--12-30", "--12-30"], strict=True)
    ]
    row = only_row(quake("a", "2023-12-31", latitude=35.7, longitude=102.8), *vague)
    assert (row["date"], row["city"], row["latitude"], row["longitude"]) == ("2023-12-30", "临夏", 35.7, 102.8)


def test_the_supporting_sentence_is_that_of_the_toll():
    text = "𠮷田村起火。 目前已有3人遇难。原因不明。"
    (source,) = only_row(report("a", None, text, "fire", "起火", dead={"count": 3, "words": "3人"}))["sources"]
    assert source["sentence"] == text[source["start"] : source["end"]] == "目前已有3人遇难。"


def test_evidence_reaches_the_source_of_its_own_incident():
    text = "甲厂起火，乙船沉没。"
    both = document("a", None, text, incident(text, "fire", "起火"), incident(text, "ship", "沉没"))
    rows = merge([both], lambda told: [{"word": each.mentions[0].text} for each in incidents_of(told)])
    assert {row["kind"]: row["sources"][0].pop("word") for row in rows} == {"fire": "起火", "ship": "沉没"}
    assert rows == merge([both])


@pytest.mark.parametrize("date", ["2023-02-30", "yesterday", "", "0000", "--13-01", "-"])
def test_a_date_that_is_none_is_unknown(date):
    assert only_row(quake("a", None, date=date))["date"] is None


@pytest.mark.parametrize("date", ["0001-01-01", "9999-12-31", "--02-29"])
def test_extreme_dates_can_be_compared(date):
    assert merge([quake("a", "2023-03-01", date=date), quake("b", None, "本报2月29日电 ", date="--02-29")])


def test_a_document_given_twice_is_one_source():
    assert len(only_row(quake("a", None), quake("a", None))["sources"]) == 1


def test_a_rows_id_lasts_as_later_reports_come():
    first = quake("a", "2023-12-31")
    assert only_row(first, *(quake(name, "2024-01-01") for name in "bcde"))["id"] == only_row(first)["id"]


def test_stories_are_the_rows_ids_whatever_came_in():
    pile = [
        quake("a", "2023-12-31", story="x"),
        quake("b", "2023-12-31", story="y"),
        report("c", None, "起火了。", "fire", "起火", story="x"),
        Document(id="d", text="晴。"),
    ]
    ids = {source["id"]: [row["id"]] for row in merge(pile) for source in row["sources"]}
    found = {each.id: [one.story for one in incidents_of(each)] for each in with_stories(lambda: pile)}
    assert found == ids | {"d": []}
    assert found["a"] == found["b"] != found["c"]
    assert incidents_of(pile[0])[0].story == "x"


def test_documents_that_change_between_readings_are_refused():
    readings = iter([[quake("a", None)], [quake("b", None)]])
    with pytest.raises(EventXError, match="changed between"):
        list(with_stories(lambda: next(readings)))


@st.composite
def reports(draw):
    """From few values, so that many merge and many tie."""

    def pick(*options):
        return draw(st.sampled_from(options))

    site = pick("永丰纺织厂", "翠湖花园", "青石乡")
    text = f"{pick('', '本报3月6日电 ')}{site}发生事故，{pick('现场封闭', '救援继续')}。随后起火。"
    incidents = [
        incident(
            text,
            pick("fire", "fire", "explosion", "earthquake"),
            mention,
            date=pick(None, "2024-03-05", "2024-03-06", "--03-05", "2024-03"),
            score=pick(0.6, 0.9),
            **pick({}, {"place": site}),
            **pick({}, FOSHAN, FOSHAN, LINXIA, {"country": "CN", "province": "广东"}),
            **pick({}, {"dead": 3}, {"dead": 12}, {"dead": {"count": 12, "at_least": True}}, {"injured": 5}),
        )
        for mention in pick(["事故"], ["事故", "起火"])
    ]
    return document(pick(None, "a", "b", 1, "1"), pick(None, "2024-03-05", "2024-03-07"), text, *incidents)


@given(st.lists(reports(), max_size=25), st.data())
def test_nothing_depends_on_the_order_of_the_input(pile, data):
    pile += pile[:2]
    rows = merge(pile)
    assert merge(data.draw(st.permutations(pile))) == rows
    assert len({row["id"] for row in rows}) == len(rows)
    stories = {one.story for each in with_stories(lambda: pile) for one in incidents_of(each)}
    assert stories == {row["id"] for row in rows}
    for row in rows:
        for toll in ("dead", "injured"):
            assert row[toll] in [source[toll] for source in row["sources"]]
