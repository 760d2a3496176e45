"""Give each passage of a text to the model that reads its language."""

import logging
import threading
from collections.abc import Callable, Collection, Sequence

import jax
from msgspec.structs import replace

from eventx_jax.devices import policy
from eventx_jax.document import UNREAD, Document
from eventx_jax.incident import INCIDENTS, without_incidents
from eventx_jax.models.model import Finder
from eventx_jax.text.language import Language
from eventx_jax.text.passages import Passage, blanked, is_all_chinese, passages

# With several models, none is loaded just to ask how much it likes in one call.
EVENT_GROUP, INCIDENT_GROUP = 1 << 17, 1 << 19  # characters, for one CPU

log = logging.getLogger(__name__)


class Route:
    """A model, which is loaded when the first passage needs it. With no `languages`, it reads any."""

    def __init__(self, languages: tuple[Language, ...], load: Callable[[], Finder]) -> None:
        self.languages, self._load = languages, load
        self._finder: Finder | None = None
        self._lock = threading.Lock()

    @property
    def finder(self) -> Finder:
        with self._lock:
            if self._finder is None:
                self._finder = self._load()
            return self._finder


class Router:
    """A finder. Each result lists the passages that no model read."""

    def __init__(self, routes: Sequence[Route], finds_incidents: bool = False) -> None:
        self.routes, self.finds_incidents = routes, finds_incidents
        if len(routes) == 1:
            self.group_characters = routes[0].finder.group_characters
        else:
            scale = policy().batch_scale * jax.local_device_count()
            self.group_characters = scale * (INCIDENT_GROUP if finds_incidents else EVENT_GROUP)
        self._has_warned = False

    def warm_up(self, languages: Collection[Language] = ()) -> None:
        """The models of these languages, or with none, all."""
        for route in {self._route((each,)) for each in languages} if languages else self.routes:
            if route:
                route.finder.warm_up()

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        shares = [self._share_out(document.text) for document in documents]
        cleared, joined = (without_incidents, _with_incidents) if self.finds_incidents else (_without_events, _joined)
        results = [_with_unread(cleared(each), own.get(None, [])) for each, own in zip(documents, shares, strict=True)]
        for route in self.routes:
            numbers = [number for number, share in enumerate(shares) if route in share]
            if numbers:
                texts = [Document(text=_only(route, shares[number], documents[number].text)) for number in numbers]
                for number, found in zip(numbers, route.finder(texts), strict=True):
                    results[number] = joined(results[number], found)
        if not self._has_warned and any(None in share for share in shares):
            self._has_warned = True
            known = " or ".join(dict.fromkeys(each.title() for route in self.routes for each in route.languages))
            log.warning("Some text is not %s, so it was not read; each document lists it as %s", known, UNREAD)
        return results

    def _share_out(self, text: str) -> dict[Route | None, list[Passage]]:
        if len(self.routes) == 1 and not self.routes[0].languages:
            return {self.routes[0]: []}
        if is_all_chinese(text) and (route := self._route(("chinese",))):
            return {route: []}
        shares: dict[Route | None, list[Passage]] = {}
        for passage in passages(text):
            shares.setdefault(self._route(passage.languages), []).append(passage)
        return shares

    def _route(self, languages: tuple[Language, ...]) -> Route | None:
        for language in languages:
            for route in self.routes:
                if language in route.languages:
                    return route
        return next((route for route in self.routes if not route.languages), None)


def _only(route: Route, share: dict[Route | None, list[Passage]], text: str) -> str:
    return blanked(text, sorted(passage for other, own in share.items() if other is not route for passage in own))


def _with_unread(document: Document, unread: Sequence[Passage]) -> Document:
    """What an earlier model left unread is replaced."""
    fields = {name: value for name, value in document.fields.items() if name != UNREAD}
    bounds: list[dict[str, int]] = []
    for start, end, _ in unread:
        if bounds and not document.text[bounds[-1]["end"] : start].strip():
            start = bounds.pop()["start"]
        bounds.append({"start": start, "end": end})
    return replace(document, fields=fields | {UNREAD: bounds} if bounds else fields)


def _without_events(document: Document) -> Document:
    return replace(document, events=[], relations=[])


def _with_incidents(document: Document, found: Document) -> Document:
    """Those of both, in the order of the text."""
    both = document.fields[INCIDENTS] + found.fields[INCIDENTS]
    both.sort(key=lambda incident: incident["mentions"][0]["start"])
    return replace(document, fields=document.fields | {INCIDENTS: both})


def _joined(document: Document, found: Document) -> Document:
    """With the events of both, in the order of the text."""
    if not document.events:
        return replace(document, events=found.events, relations=found.relations)
    events, offset = document.events + found.events, len(document.events)
    order = sorted(range(len(events)), key=lambda number: events[number].trigger.start)
    position = {old: new for new, old in enumerate(order)}
    relations = [
        replace(each, source=position[each.source + shift], target=position[each.target + shift])
        for own, shift in ((document.relations, 0), (found.relations, offset))
        for each in own
    ]
    return replace(document, events=[events[number] for number in order], relations=relations)
