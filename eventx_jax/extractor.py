"""Text in, events or incidents out."""

import logging
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.incident import incidents_of, with_incidents
from eventx_jax.models.folder import SHIPPED, SHIPPED_INCIDENTS, load_model, model_folders, read_metadata
from eventx_jax.models.model import Finder, Metadata
from eventx_jax.models.router import Route, Router
from eventx_jax.places.incidents import with_incident_places
from eventx_jax.settings import Precision
from eventx_jax.text.groups import grouped
from eventx_jax.text.language import Language
from eventx_jax.text.schema import Schema
from eventx_jax.times.dates import parse_date, with_default_date
from eventx_jax.times.incidents import with_incident_dates
from eventx_jax.times.phrases import with_time_values

LOWEST_SCORE, HIGHEST_SCORE = 0.01, 0.99
MOST_BATCH_TOKENS = 1 << 20

Stage = Callable[[Document], Document]  # adds to what the model and the stages before it have found

STAGES: tuple[Stage, ...] = (with_time_values,)
INCIDENT_STAGES: tuple[Stage, ...] = (with_incident_dates, with_incident_places)

log = logging.getLogger(__name__)


class Extractor:
    """A model, and then a list of stages. One extractor can be called from several threads."""

    def __init__(self, finder: Finder, stages: Sequence[Stage] = ()) -> None:
        self.finder, self.stages = finder, list(stages)

    def __call__(self, text: str | Document, date: object = None) -> Document:
        """With the report's `date`, time arguments get values."""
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
        return grouped(map(_as_document, texts), self.finder.group_characters)

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """One group, on the calling thread."""
        results = self.finder(documents)
        for stage in self.stages:
            results = [stage(result) for result in results]
        return results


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
    types: Collection[str] = (),
    facts: bool = False,
    batch_tokens: int | None = None,
) -> Extractor:
    """Open the shipped models, a model folder such as `runs/cec/model`, or a folder with one for each language.

    `min_score` replaces the model's own thresholds: lower finds more, and higher makes fewer mistakes. With `explain`,
    the noun recogniser gives each event the features that decided it. With `types`, only events of those are kept, and
    with `facts` only those that are told as having happened. `batch_tokens` is the most that a device is given at once.
    """
    models = _models(folder, SHIPPED)
    router = _router(models, min_score, precision, explain, batch_tokens)
    if router.finds_incidents:
        raise EventXError(f"{folder}: the model finds incidents, not events; use `eventx incidents` or `ex.incidents`")
    stages = list(STAGES)
    if types or facts:
        wanted = _names(types)
        _check_filters([metadata.schema for metadata in models.values()], wanted, facts)
        stages.insert(0, partial(_filtered, types=wanted, facts=facts))
    return Extractor(router, stages)


def load_incidents(
    folder: str | Path | None = None,
    *,
    min_score: float | None = None,
    precision: Precision = "auto",
    kinds: Collection[str] = (),
    batch_tokens: int | None = None,
) -> Extractor:
    """As `load`, for a model of incidents. Each document gets its own `incidents`; with `kinds`, only of those."""
    models = _models(folder, SHIPPED_INCIDENTS)
    router = _router(models, min_score, precision, explain=False, batch_tokens=batch_tokens)
    if not router.finds_incidents:
        raise EventXError(f"{folder}: the model finds events, not incidents; train one with --config incidents")
    stages = list(INCIDENT_STAGES)
    if kinds:
        _check_known([metadata.schema for metadata in models.values()], _names(kinds), "kind of incident")
        stages.insert(0, partial(_of_kinds, kinds=_names(kinds)))
    return Extractor(router, stages)


def _models(folder: str | Path | None, shipped: dict[Language, Path]) -> dict[Path, Metadata]:
    if folder is None:
        return {each: read_metadata(each) for each in shipped.values()}
    path = Path(folder).expanduser()
    models = {each: read_metadata(each) for each in model_folders(path)}
    if len({metadata.settings.finds_incidents for metadata in models.values()}) > 1:
        raise EventXError(f"{path}: holds models of events and of incidents; pass one of them")
    _check_one_for_each_language(path, {each: metadata.languages for each, metadata in models.items()})
    return models


def _router(
    models: dict[Path, Metadata], min_score: float | None, precision: Precision, explain: bool, batch_tokens: int | None
) -> Router:
    if min_score is not None and not LOWEST_SCORE <= min_score <= HIGHEST_SCORE:
        raise EventXError(f"the minimum score must be from {LOWEST_SCORE} to {HIGHEST_SCORE}, not {min_score}")
    if batch_tokens is not None and not 1 <= batch_tokens <= MOST_BATCH_TOKENS:
        raise EventXError(f"a batch must have from 1 to {MOST_BATCH_TOKENS:,} tokens, not {batch_tokens}")
    options = min_score, precision, explain, batch_tokens
    routes = [Route(own.languages, partial(_finder, each, *options)) for each, own in models.items()]
    return Router(routes, any(metadata.settings.finds_incidents for metadata in models.values()))


def _names(given: Collection[str]) -> set[str]:
    return {given} if isinstance(given, str) else set(given)


def check_loadable(folder: Path | None, incidents: bool, types: Collection[str], facts: bool) -> None:
    """Raise what loading would, without putting a model on a device. A model of `incidents` has kinds for `types`."""
    models = _models(folder, SHIPPED_INCIDENTS if incidents else SHIPPED)
    schemas = [(load_model(each).metadata if folder else metadata).schema for each, metadata in models.items()]
    if incidents:
        _check_known(schemas, set(types), "kind of incident")
    else:
        _check_filters(schemas, set(types), facts)


def _filtered(document: Document, types: set[str], facts: bool) -> Document:
    return document.keeping(lambda event: (not types or event.type in types) and (not facts or event.is_fact))


def _of_kinds(document: Document, kinds: set[str]) -> Document:
    return with_incidents(document, [each for each in incidents_of(document) if each.kind in kinds])


def _check_known(schemas: Sequence[Schema], names: set[str], what: str) -> None:
    known = sorted({name for schema in schemas for name in schema.types})
    if unknown := sorted(names - set(known)):
        raise EventXError(f"the model has no {what} {unknown[0]!r}; it has {', '.join(known) or 'none'}")


def _check_filters(schemas: Sequence[Schema], types: set[str], facts: bool) -> None:
    _check_known(schemas, types, "event type")
    if facts and not all("modality" in dict(schema.attributes) for schema in schemas):
        log.warning("This model has not learnt modality, so plans, drills and the like will pass for facts")


def _check_one_for_each_language(path: Path, languages: dict[Path, tuple]) -> None:
    readers: dict[str, Path] = {}
    for folder, own in languages.items():
        for language in own or ("any",):
            if (other := readers.setdefault(language, folder)) != folder:
                raise EventXError(f"{path}: both {other} and {folder} read {language} text; pass one of them")


def _finder(
    folder: Path, min_score: float | None, precision: Precision, explain: bool, batch_tokens: int | None
) -> Finder:
    model = load_model(folder)
    thresholds = model.metadata.thresholds
    if min_score is not None:  # which says nothing of attributes: a denial must not come and go with it
        thresholds = replace(thresholds, trigger=min_score, argument=min_score, relation=min_score, by_relation={})
    return model.finder(thresholds, precision, explain, batch_tokens)
