"""The shipped English models, on the kinds of text that break extractors, and beside the Chinese ones."""

import json
import textwrap

import pytest

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.extractor import load_incidents
from eventx_jax.incident import incidents_of
from eventx_jax.scoring.scores import Scores
from tests.samples import gist, without_scores

PLAIN = "A warehouse exploded in Leeds on Monday night, injuring 12 workers."
FILLER = "The city council said it would go on with its plans to widen the pavements and plant more trees. "
CASES = [str, str.upper, str.lower]


@pytest.fixture(scope="module")
def extractor():
    return ex.load()


@pytest.fixture(scope="module")
def find():
    extractor = load_incidents()
    return lambda text: incidents_of(extractor(text, date="2024-03-12"))


def triggers(document):
    document.check()
    return [each.trigger.text for each in document.events]


def counts(incident):
    return {name: toll.count for name, toll in incident.tolls.items()}


def test_finds_types_arguments_causes_and_times(extractor):
    document = extractor(PLAIN, date="2024-03-12")
    assert gist(document) == [
        ("exploded", [("Object", "warehouse"), ("Location", "Leeds"), ("Time", "Monday night")]),
        ("injuring", [("Participant", "12 workers")]),
    ]
    assert [each.type for each in document.events] == ["emergency", "stateChange"]
    assert [(each.type, each.source, each.target) for each in document.relations] == [("Causal", 0, 1)]
    assert document.events[0].arguments[-1].value["from"].startswith("2024-03-11")


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(
    ("text", "trigger"),
    [
        ("The  bridge   collapsed", "collapsed"),
        ("İzmir ﬁre spread", "ﬁre"),
        ("🔥Warehouse explodes", "explodes"),
        ("Breaking\r\nA bus overturned", "overturned"),
        ("🔥<script>=1+1</script> A chemical plant exploded.", "exploded"),
    ],
)
def test_offsets_are_into_the_untouched_text(extractor, text, trigger, case):
    assert case(trigger) in triggers(extractor(case(text)))


@pytest.mark.parametrize(
    "typed",
    [str.upper, str.lower, str.title, lambda text: text.replace(" ", "  "), lambda text: textwrap.fill(text, 40)],
)
def test_other_ways_of_typing_give_the_same_events(extractor, typed):
    def outline(text):
        events = extractor(text).events
        return [(each.type, each.score, [(one.role, one.score) for one in each.arguments]) for each in events]

    text = f"{PLAIN} Mr. Lee said that police had arrested two men."
    assert outline(typed(text)) == outline(text) != []


def test_a_trigger_is_a_position_not_a_spelling(extractor):
    found = gist(extractor("A bus crashed on Monday, and a truck crashed on Friday."))
    assert [(trigger, [text for _, text in arguments]) for trigger, arguments in found] == [
        ("crashed", ["bus", "Monday"]),
        ("crashed", ["truck", "Friday"]),
    ]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("No one was injured in the fire.", "injured", "denied"),
        ("No one was injured in the fire.", "fire", None),
        ("The bomb did not explode.", "explode", "denied"),
        ("Forecasters warned that the river could flood the town tomorrow.", "flood", "possible"),
    ],
)
def test_tells_fact_from_denial_and_forecast(extractor, text, word, expected):
    (event,) = (each for each in extractor(text).events if each.trigger.text == word)
    assert ("denied" if event.negated else event.modality) == expected


@pytest.mark.parametrize("before", ["ah " * 508, "ah " * 250, FILLER * 300])
def test_an_event_after_a_long_run_is_found_once(extractor, before):
    assert triggers(extractor(before + "and then the chemical plant exploded")).count("exploded") == 1


@pytest.mark.parametrize(
    "unit", ["The plant exploded, injuring 3 people. ", "the plant exploded injuring 3 people and "]
)
def test_200_000_characters_are_all_read(extractor, unit):
    copies = 200_000 // len(unit)
    assert triggers(extractor(unit * copies)).count("exploded") == copies


def test_alone_or_in_a_mixed_batch_is_the_same(extractor):
    texts = [PLAIN, "一辆大巴翻下山坡。", "Firefighters put out the blaze.", "a", ""] * 4
    assert [without_scores(each) for each in extractor.pipe(texts)] == [
        without_scores(extractor(each)) for each in texts
    ]


def test_each_passage_goes_to_its_languages_model(extractor):
    french = "Un entrepôt a pris feu hier soir dans le nord de la ville. Trois morts."
    text = f"化工厂发生爆炸。The bridge collapsed. {french} 客车侧翻。"
    document = extractor(text)
    assert triggers(document) == ["爆炸", "collapsed", "侧翻"]
    assert [text[each["start"] : each["end"]] for each in document.fields["unread_text"]] == [french]


@pytest.mark.parametrize(
    ("text", "needed"), [("CCTV报道，仓库起火。\n\n(Reuters)\n\nhttps://example.com/a", "chinese"), (PLAIN, "english")]
)
def test_only_the_model_that_is_needed_is_loaded(text, needed):
    extractor = ex.load()
    assert extractor(text).events
    assert [route.languages for route in extractor.finder.routes if route._finder] == [(needed,)]


def test_events_on_dev_stay_above_their_floors(extractor, data):
    gold = list(ex.read(data / "news-events/en/dev.jsonl"))
    scores = Scores(zip(gold, extractor.pipe(each.text for each in gold), strict=True))
    floors = {"trigger": 90, "role": 70, "type": 78, "causal": 50}
    assert {row: scores.total(row).f1 for row, floor in floors.items() if scores.total(row).f1 < floor} == {}


@pytest.mark.parametrize("case", CASES)
def test_a_whole_article_gives_every_field(find, case):
    (fire,) = find(
        case(
            "Warehouse fire kills three in Izmir\n\n"
            "BERLIN (Reuters) - A fire tore through a warehouse in Izmir, Turkey, "
            'on Monday night, killing three people and injuring at least five others. "The blaze is out," the governor '
            "said on Tuesday, adding that it was caused by a short circuit."
        )
    )
    assert (fire.kind, fire.date, fire.country, round(fire.latitude)) == ("fire", "2024-03-11", "TR", 38)
    assert (counts(fire), fire.dead.at_least, fire.injured.at_least) == ({"dead": 3, "injured": 5}, False, True)
    assert [each.text for each in fire.cause] == [case("short circuit")]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("At least 47 people were killed.", {"dead": 47}),
        ("Two dozen passengers were injured.", {"injured": 24}),
        ("A man and his daughter died.", {"dead": 2}),
        ("No injuries were reported.", {"injured": 0}),
        ("Nine people were injured, two of them seriously.", {"injured": 9}),
        ("The death toll has risen from four to six.", {"dead": 6}),
        ("A 28-year-old man died at the scene.", {"dead": 1}),
        ("Dozens were injured.", {"injured": None}),
        ("Police evacuated 40 people.", {}),
    ],
)
def test_tolls(find, rest, expected):
    (crash,) = find(f"A bus collided with a truck near Nairobi on 3 March. {rest}")
    assert (crash.kind, crash.date, crash.country, counts(crash)) == ("road", "2024-03-03", "KE", expected)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Five people are killed when a boat capsizes in Lagos, Nigeria.", "2024-03-12"),
        ("A boat capsized in Lagos last night, killing five people.", "2024-03-11"),
        ("The death toll from the boat accident in Lagos, Nigeria, rises to five.", None),
    ],
)
def test_the_present_tense_dates_only_fresh_news(find, text, date):
    assert [each.date for each in find(text)] == [date]


@pytest.mark.parametrize(
    "text",
    [
        "Shares crashed on Monday after talks between the two banks collapsed.",
        "Forecasters warn that heavy rain could cause floods and landslides this weekend.",
        "Firefighters held a drill on Monday that simulated a plane crash with 20 casualties.",
        "Road accidents killed 3,120 people in the country last year, statistics show.",
        FILLER,
    ],
)
def test_what_did_not_happen_is_no_incident(find, text):
    assert find(text) == []


def test_reports_in_both_languages_make_one_row():
    reports = [
        {"date": "2024-03-11", "text": "3月10日，四川省雅安市汉源县发生山体滑坡，造成4人死亡。"},
        {"date": "2024-03-12", "text": "A landslide in Hanyuan County, Sichuan, on Sunday has killed six people."},
        {"date": "2024-03-12", "text": "A landslide in Cusco, Peru, on Sunday has killed two people."},
    ]
    rows = {row["country"]: (row["city"], row["dead"], len(row["sources"])) for row in ex.incidents(reports)}
    assert rows == {"CN": ("雅安", 6, 2), "PE": (None, 2, 1)}


def test_incidents_on_dev_stay_above_their_floors(data, capsys):
    assert main(["eval", "--gold", str(data / "incidents/en/dev.jsonl"), "--json"]) == 0
    table = json.loads(capsys.readouterr().out)["incidents"]
    floors = {"incident": 88, "kind": 82, "dead": 84, "injured": 84, "day": 82, "country": 82, "row": 60, "merge": 90}
    assert {row: table[row]["f1"] for row, floor in floors.items() if table[row]["f1"] < floor} == {}
