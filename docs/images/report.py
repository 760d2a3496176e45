"""Make report.png from invented articles: python docs/images/report.py"""

import random
import shutil
import tempfile
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import sync_playwright

from eventx_jax import Document
from eventx_jax.places.incidents import with_incident_places
from eventx_jax.render.incident_page import quoted_rows, report_page

COASTAL = ("Xiamen", "Qingdao", "Osaka", "Busan", "Cebu", "Davao", "Surabaya", "Chennai", "Colombo", "Penang")
HILLY = ("Kunming", "Guiyang", "Kathmandu", "Almaty", "Medan", "Sendai")
BY_RIVERS = ("Wuhan", "Hanoi", "Kolkata", "Dhaka", "Bangkok", "Mandalay")
TOWNS = (*COASTAL, *HILLY, *BY_RIVERS, "Chengdu", "Harbin", "Lanzhou", "Pune", "Lahore", "Tashkent", "Jaipur")
LIKELY_TOWNS = {"ship": COASTAL, "storm": COASTAL[-6:], "flood": BY_RIVERS, "landslide": HILLY, "earthquake": HILLY}
MENTIONS = {"fire": "fire", "road": "bus crash", "flood": "flood", "storm": "storm", "landslide": "landslide"}
MENTIONS |= {"earthquake": "earthquake", "explosion": "blast", "collapse": "roof collapse", "attack": "stabbing"}
MENTIONS |= {"ship": "ferry sinking"}
WEIGHTS = (7, 8, 7, 5, 4, 4, 2, 2, 3, 2)
FIRST_DAY, DAYS = date(2024, 1, 1), 88


def article(name, reported, text, kind, day, title=None, **phrases):
    """Each of `phrases` is a field's words in the text. A toll's hold its count."""
    incident = {"kind": kind, "date": day, "score": 0.97}
    for field, words in phrases.items():
        spans = [{"start": text.index(words), "end": text.index(words) + len(words), "text": words}]
        incident[field] = spans
        if field in ("dead", "injured", "missing"):
            count = int("".join(filter(str.isdigit, words)) or 0)
            incident[field] = {"count": count, "at_least": "least" in words, "spans": spans}
    fields = {"date": reported, "title": title, "incidents": [incident]}
    return with_incident_places(Document(id=f"invented-{name}", text=text, fields=fields))


def ordinary(chance):
    for number in range(1, 181):
        [kind] = chance.choices(list(MENTIONS), WEIGHTS)
        town, mention = chance.choice(LIKELY_TOWNS.get(kind, TOWNS)), MENTIONS[kind]
        day = (FIRST_DAY + timedelta(chance.randrange(DAYS))).isoformat()
        tolls = {"dead": f"{chance.randint(2, 9)} people", "injured": f"at least {chance.randint(10, 40)}"}
        if kind in ("flood", "ship"):
            tolls["missing"] = f"{chance.randint(2, 6)} others"
        tolls = {name: words for name, words in tolls.items() if chance.random() < 0.6}
        told = " and ".join(f"{words} {name}" for name, words in tolls.items()) or "heavy damage"
        text = f"The {mention} in {town} left {told}, officials said."
        yield article(number, day, text, kind, day if number % 30 else None, mentions=mention, place=town, **tolls)


def followed():
    first = "A landslide buried houses near Bandung on Friday night, leaving 3 people dead and 9 villagers missing."
    second = "Rescuers have now found 11 bodies under the Bandung landslide, which was set off by days of heavy rain."
    both = {"kind": "landslide", "day": "2024-03-29", "mentions": "landslide", "place": "Bandung"}
    early = {"time": "Friday night", "dead": "3 people", "missing": "9 villagers"}
    late = {"dead": "11 bodies", "cause": "days of heavy rain", "missing": "nobody else", "injured": "at least 14"}
    second += " They said that at least 14 were hurt, and nobody else is missing."
    yield article(181, "2024-03-30", first, title="Landslide buries hillside village", **both, **early)
    yield article(182, "2024-04-01", second, title="Search ends as landslide toll rises", **both, **late)


def main():
    rows = quoted_rows([*ordinary(random.Random(1)), *followed()])
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        (page := Path(scratch, "report.html")).write_bytes(b"".join(report_page(rows)))
        with driver.chromium.launch(executable_path=shutil.which("chromium")) as browser:
            tab = browser.new_page(viewport={"width": 1280, "height": 1500}, locale="en-US", offline=True)
            tab.goto(page.as_uri())
            tab.click(".row .place")
            tab.mouse.move(0, 0)
            row = tab.locator(".opened").bounding_box()
            shown = {"x": 0, "y": 0, "width": 1280, "height": row["y"] + row["height"]}
            tab.screenshot(path=Path(__file__).with_suffix(".png"), clip=shown)


if __name__ == "__main__":
    main()
