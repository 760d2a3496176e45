"""The page of events, and of predictions beside their gold."""

import re
from importlib.resources import files

import pytest

from eventx_jax import Document, Relation
from eventx_jax.cli import main
from eventx_jax.render.page import page
from tests.render.browsing import HOSTILE, check_on_desk_and_phone, tab_to, texts, visit
from tests.samples import event, rich_documents, write_jsonl


@pytest.fixture
def show(tab, tmp_path):
    return lambda documents, filters="": visit(tab, tmp_path / "page.html", page(documents), filters)


def hostile():
    text = HOSTILE + "仓库未起火"
    events = [event(text, "起火", HOSTILE, [(HOSTILE, HOSTILE)], negated=True)]
    events[0].arguments[0].value = {"phone": "555-0100"}
    return Document(id=HOSTILE, text=text, events=events, fields={"title": HOSTILE, "phone": "555-0100"})


def storm():
    """A chain that is wider than a phone."""
    text = "青川镇突降暴雨，引发山体滑坡，导致道路中断，一辆客车侧翻，3人死亡，12人受伤。"
    events = [event(text, each, "emergency") for each in ("暴雨", "山体滑坡", "道路中断", "侧翻")]
    events += [
        event(text, each, "stateChange", [("Participant", who)]) for each, who in (("死亡", "3人"), ("受伤", "12人"))
    ]
    links = [Relation("Causal", *ends) for ends in ((0, 1), (1, 2), (2, 3), (3, 4), (3, 5))]
    return Document(text=text, events=events, relations=links, fields={"title": "暴雨致12人受伤"})


def test_text_stays_text(show):
    tab = show([hostile()])
    tab.click("mark")
    assert (tab.text_content(".text"), tab.text_content("mark")) == (hostile().text, "起火")
    assert tab.get_attribute(".argument.lit", "data-role") == tab.text_content(".type") == HOSTILE
    assert (tab.locator("img").count(), tab.text_content(".flag")) == (0, "negated")
    assert "555-0100" not in tab.content()


def test_a_notebook_draws_it_in_a_frame_where_filters_work_too(tab):
    tab.set_content(storm()._repr_html_())
    frame = tab.frame_locator("iframe")
    assert frame.locator(".text").text_content() == storm().text
    frame.locator("input[type=search]").fill("受伤")
    assert frame.locator("mark").all_text_contents() == ["受伤"]


def test_picking_an_event_lights_its_arguments_and_its_row_names_its_cause(show):
    tab = show(rich_documents()[1:2])
    assert (texts(tab, "svg text"), tab.locator("svg .link").count()) == (["起火", "受伤"], 1)
    tab.click("mark:has-text('受伤')")
    assert (texts(tab, ".text .lit"), texts(tab, "svg .lit")) == (["城东", "两人", "受伤"], ["受伤"])
    assert texts(tab, ".event[aria-pressed=true] .detail")[-1] == "Caused by 起火"
    tab.click(".event:has(b:text('起火'))")
    assert texts(tab, ".text .lit") == ["城东", "起火"]


def test_a_search_finds_events_and_the_counts_follow(show):
    tab = show([storm(), *rich_documents()[1:3]])
    tab.fill("input[type=search]", "受伤")
    assert (tab.text_content(".summary"), texts(tab, "mark.found")) == ("2 documents · 2 events", ["受伤"] * 2)
    assert texts(tab, ".event .detail")[1] == "Caused by 侧翻"  # though that event is not shown
    tab.fill("input[type=search]", "受伤 死亡")
    assert texts(tab, "mark") == texts(tab, ".event .found") == ["死亡", "受伤", "受伤"]
    assert texts(tab, ".chips button") == ["emergency0", "state change2", "灾害/意外-起火0", "injury1"]
    tab.fill("input[type=search]", "受伤 １２人")
    tab.select_option("[name=match]", "all")
    assert tab.text_content(".summary") == "1 document · 1 event"
    tab.fill("input[type=search]", "青川")
    tab.click("text=Texts that have these words: 1")
    assert tab.text_content(".summary") == "1 document · 6 events"


def test_a_thousand_documents_are_paged_and_filters_outlast_back_and_reload(show):
    documents = [each for _ in range(500) for each in rich_documents()[1:3]]
    documents[0].events[0].score, documents[0].events[1].score = 0.994, 0.996
    tab = show(documents)
    assert (tab.text_content(".summary"), tab.locator("article").count()) == ("1,000 documents · 1,500 events", 20)
    tab.fill("input[type=range]", "1")
    assert (tab.text_content(".summary"), texts(tab, ".score")) == ("1,000 documents · 1,499 events", ["1.00"])
    tab.click(".chips button:has-text('injury')")
    tab.click("nav button:text('Next')")
    for leave in (tab.reload, lambda: (tab.goto("about:blank"), tab.go_back())):
        leave()
        assert (tab.text_content(".summary"), tab.text_content("output")) == ("500 documents · 500 events", "1.00")
        assert (texts(tab, "nav span")[0], texts(tab, ".chips [aria-pressed=true]")) == ("Page 2 of 25", ["injury500"])
    tab.fill("input[type=search]", "海啸")
    assert tab.text_content(".list") == "Nothing passes these filters"


def test_events_that_are_not_facts_are_marked_and_can_be_filtered(show):
    documents = rich_documents()[1:3]
    documents[0].events[0].set_attribute("modality", "drill")
    tab = show(documents)
    assert (texts(tab, "mark.unreal"), texts(tab, ".flag")) == (["起火"], ["modality: drill", "negated"])
    assert texts(tab, "svg text")[0] == "起火 (modality: drill)"
    for way, triggers in (("fact", ["受伤"]), ("drill", ["起火"]), ("negated", ["爆炸"])):
        tab.select_option("[name=told]", way)
        assert texts(tab, "mark") == triggers


def test_a_long_text_is_drawn_a_few_parts_at_a_time_and_loses_nothing(show):
    sentence = "𠮷田村的一间仓库昨晚突然起火，幸无大碍。"
    events = [event(sentence, "起火") for _ in range(10_000)]
    for number, each in enumerate(events):
        each.trigger.start += number * len(sentence)
        each.trigger.end += number * len(sentence)
    tab = show([Document(text=sentence * len(events), events=events)])
    assert (tab.text_content(".summary"), texts(tab, "h2")[0]) == ("1 document · 10,000 events", "Part 1 of 40")
    assert texts(tab, ".text") == [sentence * 250] * 3
    tab.evaluate("location.hash = 'page=99'")
    tab.wait_for_selector("h2:has-text('Part 40 of 40')")
    assert texts(tab, "mark") == ["起火"] * 250


def test_it_suits_a_phone_the_dark_and_the_keyboard(show):
    tab = show([storm() for _ in range(21)], "page=2")
    tab.click("mark:text('侧翻')")
    check_on_desk_and_phone(tab)
    assert texts(tab, ".chains li")[-1] == "侧翻→死亡受伤"
    tab.goto("about:blank")
    tab = show([storm() for _ in range(21)])
    tab_to(tab, "[data-key=next]", most=9)
    tab_to(tab, ".event", most=1)
    for key in ("End", "ArrowUp", "Enter"):
        tab.keyboard.press(key)
    assert texts(tab, ".text .lit") == ["3人", "死亡"]
    tab_to(tab, "article:nth-child(2) .event", most=1)


def test_it_speaks_the_browsers_language_and_a_label_keeps_its_colour(new_tab, tmp_path):
    tab = visit(new_tab("zh-TW"), tmp_path / "a.html", page([storm(), *rich_documents()]))
    assert (tab.get_attribute("html", "lang"), texts(tab, ".event")[4]) == ("zh", "死亡状态变化参与者 3人起因 侧翻")
    colour = "(chip) => getComputedStyle(chip).backgroundColor"
    among_many = tab.eval_on_selector("[data-key=injury]", colour)
    visit(tab, tmp_path / "b.html", page(rich_documents()[4:5]))
    assert tab.eval_on_selector("[data-key=injury]", colour) == among_many
    tab.click(".language")
    tab.wait_for_selector("text=1 document · 1 event")


@pytest.mark.parametrize("folder", ["common", "events", "incidents", "server"])
def test_every_phrase_has_its_chinese(folder):
    assets = files("eventx_jax.viewer") / "assets"
    scripts = "".join(each.read_text("utf-8") for each in (assets / folder).iterdir())
    chinese = "".join((assets / each / "chinese.js").read_text("utf-8") for each in ("common", folder))
    phrases = re.findall(r'(?<!// )\b(?:say|counted)\(("[^"]+")', scripts)  # say("Next")
    assert phrases
    assert [each for each in phrases if f"{each}:" not in chinese] == []


def test_in_a_comparison_each_error_leads_to_its_cases(tab, tmp_path):
    gold, guess = rich_documents()[1:5], rich_documents()[1:5]
    guess[0].events[0].type = "injury"
    del guess[0].events[1].arguments[1]
    guess[1].events[0].negated = False
    guess[2].events = [event(guess[2].text, "老王", "rescue")]
    paths = [str(write_jsonl(tmp_path / name, each)) for name, each in (("a.jsonl", gold), ("b.jsonl", guess))]
    assert main(["eval", "--gold", paths[0], "--predictions", paths[1], "--html", str(tmp_path / "e.html")]) == 0
    tab.goto((tmp_path / "e.html").as_uri())
    assert texts(tab, "[name=error] option")[1:4] == ["Any error (5)", "Missed event (1)", "Spurious event (1)"]
    for error, triggers, flags in (
        ("missed", ["自救"], ["missed"]),
        ("spurious", ["老王"], ["spurious"]),
        ("negation", ["爆炸"] * 2, ["negated", "other negation", "other negation"]),
        ("missed_argument", ["受伤"] * 2, ["missed"]),
    ):
        tab.select_option("[name=error]", error)
        assert (texts(tab, "mark"), texts(tab, ".flag")) == (triggers, flags)
    tab.click("[aria-label='1. Gold: victim; predicted: victim']")
    assert texts(tab, "mark") == ["伤亡"] * 2
    tab.click("[aria-label='1. Gold: 灾害/意外-起火; predicted: injury']")
    assert (texts(tab, "mark"), texts(tab, ".flag")) == (["起火"] * 2, ["other type"] * 2)
    check_on_desk_and_phone(tab)
