"""The report, as its readers use it."""

import csv
import io
import json

import pytest

from eventx_jax.formats.catalogue import FOR_ROWS
from eventx_jax.formats.notes import Notes
from eventx_jax.render.incident_page import quoted_rows, report_page
from tests.render.browsing import HOSTILE, check_on_desk_and_phone, tab_to, texts, visit
from tests.render.news import AT_FOSHAN, news, told

ALL = ["Flood", "Road accident", "Fire", "Earthquake", "Attack"]


@pytest.fixture(scope="module")
def rows():
    return quoted_rows(news())


@pytest.fixture
def show(tab, tmp_path):
    return lambda rows, filters="": visit(tab, tmp_path / "report.html", report_page(rows), filters)


def kinds(tab):
    return texts(tab, ".row .kind")


def chart(tab, name):
    return tab.get_attribute(f".{name} .chart", "aria-label")


def bar(tab, name, label):
    return tab.locator(f".{name} svg text").get_by_text(label, exact=True)


def downloaded(tab):
    with tab.expect_download() as download:
        tab.click(".download")
    return download.value.path().read_bytes()


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_unknown_zero_and_at_least_differ_and_nothing_is_hidden(show, rows):
    tab = show(rows)
    assert (kinds(tab), texts(tab, ".row .dead")) == (ALL, ["?", "0", "4", "30", "?"])
    assert (texts(tab, ".row .injured")[1], texts(tab, ".total")) == ("12+", ["5", "34+", "12+", "?"])
    assert texts(tab, "[data-total=dead] .remark span") == ["exact in 2", "none in 1", "unknown in 2"]
    assert chart(tab, "regions") == "China 2, Kenya 1, Peru 1, Place unknown 1"
    assert texts(tab, ".notes button") == ["Not on the map: 1", "No date: 1", "Month only: 1"]
    for note, kind in (("Not on the map: 1", "Flood"), ("No date: 1", "Attack"), ("Month only: 1", "Earthquake")):
        tab.click(f"text={note}")
        assert kinds(tab) == [kind]
        tab.click(".chosen")
    tab.select_option("[name=dead]", "0")
    assert texts(tab, ".total") == ["1 of 5", "0", "12+", "?"]


def test_filters_act_on_everything_together_and_outlast_back_and_reload(show, rows):
    tab = show(rows)
    tab.select_option("[name=dead]", "3")
    assert (kinds(tab), chart(tab, "map")) == (["Fire", "Earthquake"], "Map: 2 incidents")
    assert (chart(tab, "kinds"), tab.text_content("[data-key=road]")) == ("Earthquake 1, Fire 1", "Road accident0")
    tab.fill("input[type=date] >> nth=0", "2024-02-10")
    assert (kinds(tab), texts(tab, ".timeline .notes button")) == (["Fire"], ["Month only: 1"])
    tab.locator("input[type=search]").press_sequentially("guangdong 短路")
    tab.select_option("[name=place]", "CN/广东")
    for leave in (tab.reload, lambda: (tab.goto("about:blank"), tab.go_back())):
        leave()
        shown = tab.eval_on_selector_all(".fields :is(input, select)", "(all) => all.map((each) => each.value)")
        assert (kinds(tab), shown) == (["Fire"], ["guangdong 短路", "CN/广东", "2024-02-10", "", "3", "", ""])
    for _ in range(3):  # all the typing is one step
        tab.go_back()
    tab.wait_for_selector("text=2 incidents")
    assert (tab.input_value("input[type=search]"), tab.input_value("[name=dead]")) == ("", "3")
    tab.click(".clear")
    assert kinds(tab) == ALL


def test_a_click_on_a_chart_filters(show, rows):
    tab = show(rows)
    bar(tab, "regions", "China").click()
    assert (kinds(tab), chart(tab, "regions")) == (["Road accident", "Fire"], "Yunnan 1, Guangdong 1")
    tab.click(".timeline svg path[fill^=rgb] >> nth=-1")
    assert (kinds(tab), chart(tab, "timeline")) == (["Road accident"], "By day: 2024-03-15 – 2024-03-15")
    tab.click(".clear")
    bar(tab, "kinds", "Earthquake").click()
    assert kinds(tab) == ["Earthquake"]
    tab.click(".map .chart")  # its one dot is at its centre
    tab.click(".chips [aria-pressed=true]")
    assert (kinds(tab), texts(tab, ".chosen")) == (["Earthquake"], ["A point on the map ×"])


def test_an_old_disaster_is_counted_beside_the_timeline(show, rows):
    recent = [rows[1] | {"id": str(day), "date": f"2024-03-{day}"} for day in range(10, 20)]
    tab = show([*recent, rows[1] | {"date": "1906-04-18"}])
    assert chart(tab, "timeline") == "By day: 2024-03-10 – 2024-03-19"
    tab.click("text=Before 2024-03-10: 1")
    assert texts(tab, ".row .date") == ["1906-04-18"]


def test_a_row_opens_to_its_evidence_and_the_file_holds_no_more(show, rows):
    tab = show(rows)
    tab.click(".row:has-text('Fire') .place")
    tab.reload()
    assert texts(tab, "[data-toll=dead] li") == ["22024-03-12", "42024-03-14"]
    assert (texts(tab, "[data-field=Dead]"), texts(tab, "[data-field=Cause]")) == (["4人", "2人"], ["电线短路"])
    assert (texts(tab, ".source a"), tab.get_attribute(".source a", "href")) == (
        ["死亡人数升至4人"],
        "https://news.example/b",
    )
    assert ("555-0100" in tab.content(), "厂长姓秘" in tab.content()) == (False, False)
    check_on_desk_and_phone(tab)


def test_the_download_is_the_commands_csv_of_the_filtered_rows_in_their_order(show, rows):
    tab = show(rows, "kind=fire&kind=road&kind=earthquake&kind=attack")
    tab.click("th button:text('Dead')")
    assert texts(tab, ".row .dead") == ["30", "4", "0", "?"]
    tab.click("th button:text('Dead')")
    assert texts(tab, ".row .dead") == ["0", "4", "30", "?"]
    ours = table(data := downloaded(tab))
    theirs = {each["kind"]: each for each in table(b"".join(FOR_ROWS["csv"](rows, Notes())))}
    sources = [json.loads(each["sources"]) for each in ours]
    assert (data[:3], [each["kind"] for each in ours]) == (b"\xef\xbb\xbf", ["road", "fire", "earthquake", "attack"])
    assert [each | {"sources": ""} for each in ours[:3]] == [
        theirs[each["kind"]] | {"sources": ""} for each in ours[:3]
    ]
    assert [(each["id"], each["dead"], each["missing"]) for each in sources[1]] == [("b", 4, None), ("a", 2, None)]


def test_hostile_text_stays_text_in_the_page_its_tooltips_and_the_download(show):
    place, heading = '=HYPERLINK("x";1)', {"title": HOSTILE, "url": "javascript:alert(3)"}
    fields = AT_FOSHAN | {"city": HOSTILE.replace("/", ""), "place": place, "cause": HOSTILE, "date": "2024-03-12"}
    rows = quoted_rows([told(HOSTILE, None, f"{place}起火{HOSTILE}", HOSTILE, "起火", heading, **fields)])
    rows[0]["magnitude"] = "\x85@1"
    tab = show(rows, "place=CN/广东")
    for name, shown in (
        ("kinds", HOSTILE),
        ("regions", fields["city"]),
        ("timeline", HOSTILE),
        ("map", fields["city"]),
    ):
        tab.hover(".map .chart" if name == "map" else f".{name} svg path[fill^=rgb]")
        assert shown in tab.text_content(f".{name} .tip")
    tab.click(".date button")
    assert (kinds(tab), texts(tab, ".source b"), tab.locator("img, .source a").count()) == ([HOSTILE], [HOSTILE], 0)
    [row] = table(downloaded(tab))
    assert (row["place"], row["magnitude"], row["cause"]) == (f"'{place}", "'\x85@1", HOSTILE)


def test_the_keyboard_alone_filters_sorts_pages_and_opens(show, rows):
    tab = show([each | {"id": f"{each['id']}{copy}"} for each in rows for copy in range(30)])
    tab_to(tab, ".chips button", most=20)
    for key in ("ArrowRight", "Enter", "End", "Space"):
        tab.keyboard.press(key)
    assert texts(tab, ".chips [aria-pressed=true]") == ["Flood30", "Attack30"]
    tab_to(tab, "[data-key=next]", most=12)
    tab.keyboard.press("Enter")
    tab.keyboard.press("Enter")
    assert (texts(tab, "nav span")[0], kinds(tab)) == ("Page 3 of 3", ["Attack"] * 10)
    tab_to(tab, "[data-key=sort-kind]", most=3)
    tab.keyboard.press("Enter")
    tab_to(tab, ".date button", most=6)
    tab.keyboard.press("Enter")
    assert (texts(tab, ".evidence mark"), tab.get_attribute(":focus", "aria-expanded")) == (["bombing"], "true")


def test_it_speaks_chinese_and_survives_a_mistyped_address(new_tab, tmp_path, rows):
    tab = visit(new_tab("zh-CN"), tmp_path / "a.html", report_page(rows), "sort=x&page=-3&from=2024-13-45&lang=xx")
    assert kinds(tab) == ["洪涝", "道路交通事故", "火灾", "地震", "暴力袭击"]
    assert (chart(tab, "regions"), texts(tab, ".summary")) == ("中国 2, 肯尼亚 1, 秘鲁 1, 地点不详 1", ["5 起事件"])
    tab.evaluate("location.hash = 'place=ZZ/x&kind=constructor&dead=many&area=1&dated=x&from=0000-01-01&to=9999-12-31'")
    tab.wait_for_selector("text=没有符合筛选条件的结果")
    visit(tab, tmp_path / "b.html", report_page([]))
    assert tab.text_content("main") == "没有发现突发事件。"
