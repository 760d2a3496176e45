"""The further labels that the shipped incident model learns from, as JSONL in the cache folder."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reports import under_headline
from eventx_jax.formats.writing import write
from eventx_jax.incident import INCIDENTS, SPAN_FIELDS, TOLLS, Incident, incidents_of, with_incidents
from eventx_jax.text.sentences import sentence_ends

from .common import data_folder, records

LABELS = Path(__file__).parent / "incident_labels"
PASSAGES = Path(__file__).parent / "incident_passages"  # invented, and labelled, by a language model
VARIED, FOR_ERRORS = PASSAGES / "varied.jsonl.gz", PASSAGES / "for_errors.jsonl.gz"
DATELINE = re.compile(r".{0,30}?日[电讯]\s*(?:[(（][^)）]*[)）])?\s*")  # 中新网5月13日电(记者甲)
LONGEST_OPENING = 200  # characters of Chinese
ONE_KIND_SHARE = 0.4  # of the round-ups


@cache
def articles(source: Path) -> dict[str, str]:
    """Each under its headline, by id."""
    return {each["id"]: under_headline(each.get("title") or "", each["text"]) for each in records(source)}


def with_texts(incident: dict[str, Any], text: str) -> dict[str, Any]:
    def spans(offsets: list[list[int]]) -> list[dict[str, Any]]:
        return [{"start": start, "end": end, "text": text[start:end]} for start, end in offsets]

    own = {name: spans(value) for name, value in incident.items() if isinstance(value, list)}
    tolls = {name: incident[name] | {"spans": spans(incident[name]["spans"])} for name in TOLLS if name in incident}
    return incident | own | tolls


def own_labels(path: Path, news: str = "zh-news") -> Iterator[ex.Document]:
    """Labels are kept as offsets alone. `source` and `id` name an article of `news`, and `part` a stretch of it."""
    for labels in records(path):
        text = articles(data_folder() / news / labels["source"])[labels["id"]][slice(*labels["part"])]
        incidents = [with_texts(each, text) for each in labels[INCIDENTS]]
        yield ex.Document(id=labels["id"], text=text, fields={"date": labels.get("date"), INCIDENTS: incidents})


def opening(document: ex.Document, after_dateline: bool, longest: int) -> ex.Document | None:
    """Its first sentences, if they hold a mention of each of its incidents and every toll."""
    found = DATELINE.match(document.text) if after_dateline else None
    start, incidents = found.end() if found else 0, incidents_of(document)
    needed = [each.mentions[0] for each in incidents]
    needed += [span for each in incidents for toll in each.tolls.values() for span in toll.spans]
    least = max(span.end for span in needed)
    end = next(end for end in sentence_ends(document.text) if end >= least)
    if end - start > longest or min(span.start for span in needed) < start:
        return None
    return with_incidents(ex.Document(text=document.text[start:end]), [_moved(each, start, end) for each in incidents])


def _moved(incident: Incident, start: int, end: int) -> Incident:
    """With its spans from `start` to `end`, counted from `start`."""

    def moved(spans: list[ex.Span]) -> list[ex.Span]:
        inside = (each for each in spans if start <= each.start and each.end <= end)
        return [ex.Span(each.start - start, each.end - start, each.text) for each in inside]

    tolls = {name: replace(toll, spans=moved(toll.spans)) for name, toll in incident.tolls.items()}
    return replace(incident, **{name: moved(getattr(incident, name)) for name in SPAN_FIELDS}, **tolls)


def round_ups(documents: Sequence[ex.Document], longest: int = LONGEST_OPENING, gap: str = "") -> Iterator[ex.Document]:
    """The openings of two reports from different places, run together. Few real texts teach where one incident ends."""
    told = [each for each in documents if incidents_of(each)]
    firsts, seconds = ([found for each in told if (found := opening(each, cut, longest))] for cut in (False, True))
    kinds = defaultdict(list)
    for each in seconds:
        kinds[incidents_of(each)[0].kind].append(each)
    rng = random.Random(0)
    for first in firsts:
        own = incidents_of(first)
        second = rng.choice(kinds[own[0].kind] if rng.random() < ONE_KIND_SHARE and kinds[own[0].kind] else seconds)
        others = [_moved(each, -len(first.text + gap), len(second.text)) for each in incidents_of(second)]
        if not any(a.country == b.country and a.province == b.province for a in own for b in others):
            yield with_incidents(ex.Document(text=first.text + gap + second.text), own + others)


def prepare(folder: Path) -> None:
    sets = {path.stem: list(own_labels(path)) for path in sorted(LABELS.glob("*.jsonl.gz"))}
    given = ex.read(next((data_folder() / "incidents/zh").glob("train.jsonl*")))
    sets["round_ups.jsonl"] = list(round_ups([*given, *sets["hazards.jsonl"]]))
    for name, documents in sets.items():
        write(documents, "jsonl", folder / name, Notes())
