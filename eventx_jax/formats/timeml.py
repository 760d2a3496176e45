"""TimeML, in its standard form and in TempEval-2007's. An event's class is its type."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from eventx_jax.document import Argument, Document, Event, Relation, Span
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import Record, Source
from eventx_jax.formats.xml import parse_xml, report_id, root_name

ROOTS = ("TimeML", "TempEval")
LINKS = ("TLINK", "SLINK", "ALINK")
SOURCES = ("eventInstanceID", "eventID", "timeID")
TARGETS = ("relatedToEventInstance", "subordinatedEventInstance", "relatedToEvent", "relatedToTime")
# The links that say when an event happened, from the event and from the time.
AT_TIME, TIME_OF = {"IS_INCLUDED", "DURING", "SIMULTANEOUS", "OVERLAP"}, {"INCLUDES", "DURING_INV", "SIMULTANEOUS"}


def tagged_spans(root: Element) -> tuple[str, dict[Element, Span]]:
    """The text, and where each element lies in it. TempEval has no <TEXT>, and some events outside any sentence."""
    bounds: dict[Element, tuple[int, int]] = {}
    length = 0

    def walk(element: Element) -> Iterator[str]:
        nonlocal length
        start = length
        for child in [None, *element]:
            if child is not None:
                yield from walk(child)
            yield (piece := (element.text if child is None else child.tail) or "")
            length += len(piece)
        bounds[element] = start, length

    text = "".join(walk(next(root.iter("TEXT"), root)))
    spans = {}
    for element, (start, end) in bounds.items():
        if inner := text[start:end].strip():
            start = text.index(inner, start)
            spans[element] = Span(start, start + len(inner), inner)
    return text, spans


def is_timeml(source: Source) -> bool:
    return root_name(source) in ROOTS


def read_timeml(source: Source) -> Iterator[Record]:
    yield Record(source.name, _report(parse_xml(source), report_id(source), source.name, source.notes))


def _report(root: Element, name: str, place: str, notes: Notes) -> Document:
    text, spans = tagged_spans(root)
    nodes = [node for node in root.iter("EVENT") if node in spans]
    notes.lose("events that are empty or outside <TEXT>", place, len(list(root.iter("EVENT"))) - len(nodes))
    events = [
        Event(trigger=spans[node], type=node.get("class"), negated=node.get("polarity") == "NEG") for node in nodes
    ]
    position = {node.get("eid", ""): index for index, node in enumerate(nodes)}
    for instance in root.iter("MAKEINSTANCE"):
        if (index := position.get(instance.get("eventID", ""))) is not None:
            position[instance.get("eiid", "")] = index
            events[index].negated |= instance.get("polarity") == "NEG"
    position.pop("", None)
    # Half of AQUAINT's files have their polarity the wrong way round, and no real report denies most of its events.
    if (negated := sum(event.negated for event in events)) > max(len(events) / 2, 5):
        notes.lose("negations in files that mark most events as negated", place, negated)
        for each in events:
            each.negated = False
    notes.lose("events' tense, aspect and part of speech", place, len(events))
    notes.lose("signals", place, len(list(root.iter("SIGNAL"))))

    times = {node.get("tid"): spans[node] for node in root.iter("TIMEX3") if node in spans}
    unlinked, relations = set(times), []
    for link in (node for node in root.iter() if node.tag in LINKS):
        source, target = (next(filter(None, map(link.get, keys)), "") for keys in (SOURCES, TARGETS))
        kind = link.get("relType", link.tag)
        event, time, kinds = (target, source, TIME_OF) if source in times else (source, target, AT_TIME)
        if source in position and target in position:
            relations.append(Relation(kind, position[source], position[target]))
        elif event in position and time in times and kind in kinds:
            events[position[event]].arguments.append(Argument(*times[time].bounds, times[time].text, "Time"))
            unlinked.discard(time)
        else:
            notes.lose("links other than between events, or from an event to its time in the text", place)
    notes.lose("times that are no event's", place, len(unlinked))
    dates = [node.get("value", "") for node in root.iter("TIMEX3") if node.get("functionInDocument") == "CREATION_TIME"]
    return Document(id=name, text=text, events=events, relations=relations, fields={"date": dates[0]} if dates else {})
