"""What the scorer finds at each trigger, so that a page can flag its errors and lead to them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import TypedDict

from eventx_jax.document import Document, Event
from eventx_jax.scoring.confusion import confusions
from eventx_jax.scoring.items import Bounds, Item, compare
from eventx_jax.text.coverage import EVERYTHING


class Verdict(TypedDict):
    """On one event. Those of both sides that share a trigger share its errors and cells, and so are shown together."""

    errors: list[str]
    cells: list[tuple[str, str | None, str | None]]  # of the confusion matrices: the row, the gold and the prediction
    wrong_arguments: list[int]  # their positions
    is_first: bool  # of its side's events on that trigger


def verdicts(gold: Document, predicted: Document, attributes: Collection[str]) -> tuple[list[Verdict], list[Verdict]]:
    """For the events of each, in order. Only `attributes` are scored."""
    gold = EVERYTHING.restrict(gold, attributes)
    triggers: dict[Bounds, tuple[list[Event], list[Event]]] = defaultdict(lambda: ([], []))
    for side, document in enumerate((gold, predicted)):
        for event in document.events:
            triggers[event.trigger.bounds][side].append(event)
    found = {bounds for bounds, sides in triggers.items() if all(sides)}
    answers, guesses = compare(gold, predicted)["relation"]
    misrelated = {item.span for item in answers ^ guesses if item.span in found and item.other in found}

    judged = {bounds: _at_trigger(gold.text, *sides, bounds in misrelated) for bounds, sides in triggers.items()}
    return (
        [next(judged[event.trigger.bounds]) for event in gold.events],
        [next(judged[event.trigger.bounds]) for event in predicted.events],
    )


def _at_trigger(text: str, answers: list[Event], guesses: list[Event], is_misrelated: bool) -> Iterator[Verdict]:
    """For the answers, then the guesses. A wrong trigger is one error, and not another for all that hangs on it."""
    pair = Document(text=text, events=answers), Document(text=text, events=guesses)
    rows = compare(*pair)
    missed, spurious = rows["role"].gold - rows["role"].predicted, rows["role"].predicted - rows["role"].gold
    if answers and guesses:
        marks = {item.label for item in rows["attribute"].gold ^ rows["attribute"].predicted}
        faults = {
            "type": rows["type"].gold != rows["type"].predicted,
            "negation": "negated" in marks,
            "attribute": bool(marks - {"negated"}),
            "missed_argument": bool(missed),
            "spurious_argument": bool(spurious),
            "relation": is_misrelated,
        }
        errors = [name for name, is_found in faults.items() if is_found]
    else:
        errors, missed, spurious = ["missed" if answers else "spurious"], set(), set()
    cells = [(row, *labels) for row, counts in confusions([pair]).items() for labels in counts]

    for events, wrong in ((answers, missed), (guesses, spurious)):
        for event in events:
            items = (Item(event.trigger.bounds, each.bounds, each.role) for each in event.arguments)
            positions = [position for position, item in enumerate(items) if item in wrong]
            yield Verdict(errors=errors, cells=cells, wrong_arguments=positions, is_first=event is events[0])
