import pytest

from eventx_jax import Document
from eventx_jax.cli import main
from eventx_jax.render.page import page
from tests.samples import event, rich_documents, write_jsonl

HOSTILE = """🔥</script><script>alert(1)</script><!--<img src=x onerror="alert(2)">\u2028&amp;"""


@pytest.fixture
def show(tab, tmp_path):
    def opened(documents):
        (path := tmp_path / "page.html").write_bytes(b"".join(page(documents)))
        requests = []
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(path.as_uri())
        assert requests == [path.as_uri()]
        return tab

    return opened


def hostile():
    text = HOSTILE + "仓库未起火"
    events = [event(text, "起火", HOSTILE, [(HOSTILE, HOSTILE)], negated=True)]
    return Document(id=HOSTILE, text=text, events=events, fields={"title": HOSTILE, "phone": "555-0100"})


def test_text_stays_text(show):
    tab = show([hostile()])
    tab.click("mark")
    assert (tab.text_content(".text"), tab.text_content("mark")) == (hostile().text, "起火")
    assert tab.get_attribute(".argument.lit", "data-role") == tab.text_content(".type") == HOSTILE
    assert (tab.locator("img").count(), tab.text_content(".flag")) == (0, "negated")
    assert "555-0100" not in tab.content()


def test_a_notebook_draws_it_in_a_frame(tab):
    tab.set_content(hostile()._repr_html_())
    assert tab.frame_locator("iframe").locator(".text").text_content() == hostile().text


def test_picking_an_event_lights_its_arguments_and_its_place_in_the_chain(show):
    tab = show(rich_documents()[1:2])
    assert (tab.locator("svg text").all_text_contents(), tab.locator("svg .link").count()) == (["起火", "受伤"], 1)
    tab.click("mark:has-text('受伤')")
    assert tab.locator(".text .lit").all_text_contents() == ["城东", "两人", "受伤"]
    assert tab.text_content("svg .lit") == "受伤"
    tab.click(".event:has(b:text('起火'))")
    assert tab.locator(".text .lit").all_text_contents() == ["城东", "起火"]


def test_a_thousand_documents_are_paged_and_filtered(show):
    documents = [each for _ in range(500) for each in rich_documents()[1:3]]
    documents[0].events[0].score = 0.3
    tab = show(documents)
    assert (tab.text_content(".summary"), tab.locator("article").count()) == ("1,000 documents · 1,500 events", 20)
    tab.click("nav button:text('Next')")
    assert "Page 2 of 50" in tab.text_content("nav")
    tab.fill("input[type=range]", "0.5")
    assert tab.text_content(".summary") == "1,000 documents · 1,499 events"
    tab.click(".chips button:has-text('起火')")
    assert tab.text_content(".summary") == "500 documents · 500 events"
    tab.fill("input[type=search]", "爆炸")
    assert tab.text_content("main") == "Nothing passes these filters"


def test_events_that_are_not_facts_are_marked_and_can_be_filtered(show):
    documents = rich_documents()[1:3]
    documents[0].events[0].set_attribute("modality", "drill")
    tab = show(documents)
    assert tab.locator("mark.unreal").all_text_contents() == ["起火"]
    assert tab.locator(".flag").all_text_contents() == ["modality: drill", "negated"]
    assert tab.locator("svg text").first.text_content() == "起火 (modality: drill)"
    for way, triggers in (("fact", ["受伤"]), ("drill", ["起火"]), ("negated", ["爆炸"])):
        tab.select_option("select", way)
        assert tab.locator("mark").all_text_contents() == triggers


def test_it_follows_the_readers_colour_scheme(show):
    tab, colours = show(rich_documents()), []
    for scheme in ("light", "dark"):
        tab.emulate_media(color_scheme=scheme)
        style = tab.evaluate("[getComputedStyle(document.body).backgroundColor, getComputedStyle(document.body).color]")
        colours.append([int(each.removeprefix("rgb(").split(",")[0]) > 128 for each in style])
    assert colours == [[True, False], [False, True]]


def test_eval_shows_gold_against_prediction(tab, tmp_path):
    gold, guess = rich_documents()[1:3], rich_documents()[1:3]
    guess[0].events[0].type = "injury"
    del guess[0].events[1].arguments[1]
    files = [str(write_jsonl(tmp_path / name, each)) for name, each in (("a.jsonl", gold), ("b.jsonl", guess))]
    assert main(["eval", "--gold", files[0], "--predictions", files[1], "--html", str(tmp_path / "e.html")]) == 0
    tab.goto((tmp_path / "e.html").as_uri())
    tab.check("input[type=checkbox]")
    assert tab.locator(".flag").all_text_contents() == ["other type", "missed", "other type"]
    cells = tab.locator(".matrix").first.locator("td").all_text_contents()
    assert cells == ["1", "", "", "1", "1", "", "", "", ""]
