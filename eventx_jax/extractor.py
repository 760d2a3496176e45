"""Text in, events out."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from eventx_jax.bundle import SHIPPED, NounBundle, build_network, load_bundle
from eventx_jax.config import Precision
from eventx_jax.dates import parse_date, with_default_date
from eventx_jax.devices import use_compile_cache
from eventx_jax.document import UNREAD, Document, Thresholds
from eventx_jax.encoding.passages import Bounds, blanked, foreign_passages
from eventx_jax.errors import EventXError
from eventx_jax.networks.finder import NetworkFinder
from eventx_jax.nouns.finder import NounFinder
from eventx_jax.times import add_time_values

GROUP_DOCUMENTS = 4096
LOWEST_SCORE, HIGHEST_SCORE = 0.01, 0.99

log = logging.getLogger(__name__)


class Finder(Protocol):
    """A model at work: it returns copies of documents, with the events that it finds."""

    chinese: bool
    group_characters: int  # enough work for one call to be efficient

    def __call__(self, documents: Sequence[Document]) -> list[Document]: ...

    def warm_up(self) -> None:
        """Do now whatever would make some later call slow."""


class Extractor:
    """Finds events. One extractor can be called from several threads."""

    def __init__(self, finder: Finder) -> None:
        self.finder = finder
        self._has_warned = False

    def __call__(self, text: str | Document, date: object = None) -> Document:
        """With the report's `date`, Chinese time arguments get values."""
        if date is not None and not parse_date(date):
            raise EventXError(f"{date!r} is not a date; write it year first, as 2024-01-02")
        return self.extract([with_default_date(_as_document(text), str(date or ""))])[0]

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """A document for each text, in order. Faster than a call each, and memory stays flat."""
        if isinstance(texts, str):
            raise EventXError("pipe() takes several texts; for one, call the extractor itself")
        # While the device runs one group, the next is tokenized and the last is handed out.
        running: deque[Future[list[Document]]] = deque()
        with ThreadPoolExecutor(2) as pool:
            for group in self.groups(texts):
                finished = running.popleft().result() if len(running) == 2 else []
                running.append(pool.submit(self.extract, group))
                yield from finished
            while running:
                yield from running.popleft().result()

    def groups(self, texts: Iterable[str | Document]) -> Iterator[list[Document]]:
        """As `pipe` batches them."""
        group: list[Document] = []
        characters = 0
        for document in map(_as_document, texts):
            group.append(document)
            characters += len(document.text)
            if characters >= self.finder.group_characters or len(group) == GROUP_DOCUMENTS:
                yield group
                group, characters = [], 0
        if group:
            yield group

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """One group, on the calling thread."""
        if not self.finder.chinese:
            return self.finder([_with_unread(each, []) for each in documents])
        foreign = [foreign_passages(document.text) for document in documents]
        given = [replace(each, text=blanked(each.text, own)) for each, own in zip(documents, foreign, strict=True)]
        results = []
        for document, found, passages in zip(documents, self.finder(given), foreign, strict=True):
            results.append(_with_unread(replace(found, text=document.text), passages))
            add_time_values(results[-1])
        if any(foreign) and not self._has_warned:
            self._has_warned = True
            log.warning("Some text is not Chinese, which is all that this model reads; see each result's %s", UNREAD)
        return results


def _with_unread(document: Document, passages: Sequence[Bounds]) -> Document:
    """What an earlier model left unread is replaced, as its events are."""
    fields = {name: value for name, value in document.fields.items() if name != UNREAD}
    if passages:
        fields[UNREAD] = [{"start": start, "end": end} for start, end in passages]
    return replace(document, fields=fields)


def _as_document(text: str | Document) -> Document:
    if not isinstance(text, str | Document):
        raise EventXError(f"expected a str or a Document, got {type(text).__name__}: {text!r:.60}")
    return Document(text=text) if isinstance(text, str) else text


def load(
    folder: str | Path | None = None,
    *,
    min_score: float | None = None,
    precision: Precision = "auto",
    explain: bool = False,
) -> Extractor:
    """Open the shipped Chinese model, or a model folder such as `runs/cec/model`.

    `min_score` replaces the model's own thresholds: lower finds more, and higher makes fewer mistakes. With `explain`,
    the noun recogniser gives each event the features that decided it.
    """
    if min_score is not None and not LOWEST_SCORE <= min_score <= HIGHEST_SCORE:
        raise EventXError(f"the minimum score must be from {LOWEST_SCORE} to {HIGHEST_SCORE}, not {min_score}")
    use_compile_cache()
    bundle = load_bundle(SHIPPED if folder is None else Path(folder).expanduser())
    thresholds = bundle.metadata.thresholds if min_score is None else Thresholds(min_score, min_score, min_score)
    if isinstance(bundle, NounBundle):
        return Extractor(NounFinder(bundle.model, thresholds.trigger, explain))
    if explain:
        raise EventXError("only the noun recogniser, as configs/timebank_nouns.py trains it, can list its features")
    network = build_network(bundle.metadata, bundle.tokenizer, precision)
    weights = network.for_inference(bundle.weights)
    return Extractor(NetworkFinder(network, weights, thresholds, bundle.metadata.chinese))
