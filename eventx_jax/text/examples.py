"""Gold labels, moved from character offsets to the tokens of a window."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from eventx_jax.document import SYMMETRIC_RELATIONS, Document, Span
from eventx_jax.text.coverage import EVERYTHING, Coverage
from eventx_jax.text.windows import Window, Windower


class TokenSpan(NamedTuple):
    """Tokens `first` to `last`, inclusive. A boundary inside a token `skip`s or `drop`s that many of its characters."""

    first: int
    last: int
    skip: int = 0
    drop: int = 0


@dataclass
class TokenEvent:
    trigger: TokenSpan
    type: str | None
    attributes: dict[str, Any]
    arguments: list[tuple[TokenSpan, str, bool]] = field(default_factory=list)  # span, role, shared
    groups: dict[int, list[TokenSpan]] = field(default_factory=dict)  # the arguments of each event merged into it


@dataclass
class Example:
    window: Window
    events: list[TokenEvent] = field(default_factory=list)
    arguments: dict[tuple[TokenSpan, str], None] = field(default_factory=dict)  # an ordered set, of any event's
    relations: list[tuple[int, int, str]] = field(default_factory=list)
    coverage: Coverage = EVERYTHING


class Locator:
    def __init__(self, windows: Sequence[Window]) -> None:
        self.windows = windows
        self.starts = np.array([window.starts[0] for window in windows])
        self.ends = np.array([window.ends[-1] for window in windows])

    def __call__(self, span: Span) -> dict[int, TokenSpan]:
        """The span's tokens in each window that holds all of it. White space at its ends is left out."""
        start, end = span.end - len(span.text.lstrip()), span.start + len(span.text.rstrip())
        found = {}
        for index in range(self.ends.searchsorted(end), self.starts.searchsorted(start, "right")):
            window = self.windows[index]
            first, last = int(window.ends.searchsorted(start, "right")), int(window.starts.searchsorted(end)) - 1
            if start < end and first <= last:
                skip, drop = start - int(window.starts[first]), int(window.ends[last]) - end
                found[index] = TokenSpan(first, last, max(skip, 0), max(drop, 0))
        return found


def align(document: Document, windows: Sequence[Window], coverage: Coverage = EVERYTHING) -> list[Example]:
    """Give each window the gold that lies wholly inside it. Events with the same trigger and type merge."""
    examples = [Example(window, coverage=coverage) for window in windows]
    locate = Locator(windows)
    slots: dict[tuple[int, TokenSpan, str | None], int] = {}
    placed: dict[int, dict[int, int]] = defaultdict(dict)
    for number, event in enumerate(document.events):
        for index, trigger in locate(event.trigger).items():
            events = examples[index].events
            placed[number][index] = slots.setdefault((index, trigger, event.type), len(events))
            if placed[number][index] == len(events):
                events.append(TokenEvent(trigger, event.type, event.attributes))
        for argument in event.arguments:
            for index, span in locate(argument).items():
                examples[index].arguments[span, argument.role] = None
                if index in placed[number]:
                    owner = examples[index].events[placed[number][index]]
                    owner.arguments.append((span, argument.role, argument.shared))
                    owner.groups.setdefault(number, []).append(span)
    for relation in document.relations:
        for index in placed[relation.source].keys() & placed[relation.target].keys():
            ends = [placed[relation.source][index], placed[relation.target][index]]
            if relation.type in SYMMETRIC_RELATIONS:
                ends.sort(key=lambda slot: examples[index].events[slot].trigger)
            examples[index].relations.append((ends[0], ends[1], relation.type))
    return examples


def out_of_reach(documents: Iterable[Document], windower: Windower) -> dict[str, tuple[int, int]]:
    """For triggers, arguments and relations: (how many do not fit in the window that owns their event, the total)."""
    missed: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for document in documents:
        windows = windower(document.text)
        locate = Locator(windows)
        for kind, trigger, span in [
            *(("triggers", event.trigger, event.trigger) for event in document.events),
            *(("arguments", event.trigger, each) for event in document.events for each in event.arguments),
            *(
                ("relations", document.events[each.source].trigger, document.events[each.target].trigger)
                for each in document.relations
            ),
        ]:
            shared = locate(trigger).keys() & locate(span).keys()
            missed[kind] += not any(trigger.start in windows[index].owns for index in shared)
            total[kind] += 1
    return {kind: (missed[kind], total[kind]) for kind in total}
