"""What labelled data holds, and what in it would spoil training."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from eventx_jax.corpora.splits import split_paths, text_key
from eventx_jax.document import Document
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import Options
from eventx_jax.models.span.settings import SpanSettings
from eventx_jax.scoring.items import repeated_events

RARE = 10  # fewer training examples than this are rarely learnt
BAD_RECORD = "bad record"
INSIDE_WORD = re.compile("[a-zA-Z]{2}|[0-9]{2}")
TOKEN = re.compile("[\u2e80-\U0010ffff]|[^\\s\u2e80-\U0010ffff]+")  # a Chinese character, or a word
LABEL_KINDS = ("type", "attribute", "role", "relation")


class Finding(NamedTuple):
    kind: str
    place: str
    message: str


class _Survey:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.totals: dict[str, Counter[str]] = defaultdict(Counter)  # by split
        self.lengths: dict[str, list[int]] = {"document": [], "trigger": [], "argument": []}
        self.labels: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)  # by kind and name, then split
        self.label_places: dict[tuple[str, str], str] = {}
        self._texts: dict[bytes, dict[str, str]] = defaultdict(dict)  # the first place in each split
        self._ids: dict[tuple[str, str], str] = {}

    def add(self, document: Document, split: str, place: str) -> None:
        arguments = [argument for event in document.events for argument in event.arguments]
        self.totals[split].update(
            documents=1,
            characters=len(document.text),
            events=len(document.events),
            negated=sum(event.negated for event in document.events),
            arguments=len(arguments),
            relations=len(document.relations),
        )
        self.lengths["document"].append(len(document.text))
        self.lengths["trigger"] += [len(event.trigger.text) for event in document.events]
        self.lengths["argument"] += [len(argument.text) for argument in arguments]
        for label in (
            *(("type", event.type) for event in document.events if event.type),
            *(("attribute", mark) for event in document.events for mark in event.marks),
            *(("role", argument.role) for argument in arguments),
            *(("relation", relation.type) for relation in document.relations),
        ):
            self.labels[label][split] += 1
            self.label_places.setdefault(label, place)
        self._check_copies(document, split, place)
        self._check_spans(document, place)
        if repeats := repeated_events(document):
            message = (
                f"{repeats} event(s) have the trigger, type and arguments of another, and are taken for one with it"
            )
            self.findings.append(Finding("events on one trigger", place, message))

    def _check_copies(self, document: Document, split: str, place: str) -> None:
        earlier = self._texts[text_key(document)]
        for other, first in earlier.items():
            kind = "duplicate text" if other == split else "text in two splits"
            self.findings.append(Finding(kind, place, f"the same text as {first}"))
        earlier.setdefault(split, place)
        if document.id is not None and (first := self._ids.setdefault((split, str(document.id)), place)) != place:
            self.findings.append(Finding("duplicate id", place, f"the same id as {first}"))

    def _check_spans(self, document: Document, place: str) -> None:
        text = document.text
        spans = {span.bounds: span for event in document.events for span in (event.trigger, *event.arguments)}
        for (start, end), span in spans.items():
            if span.text != span.text.strip():
                self.findings.append(
                    Finding("misaligned span", place, f"{span.text!r} begins or ends with white space")
                )
            elif any(edge and INSIDE_WORD.match(text, edge - 1) for edge in (start, end)):
                around = text[max(start - 8, 0) : end + 8]
                self.findings.append(Finding("misaligned span", place, f"{span.text!r} cuts a word in {around!r}"))
        window = SpanSettings().window
        for event in document.events:
            for argument in event.arguments:
                start, end = min(event.trigger.start, argument.start), max(event.trigger.end, argument.end)
                if end - start > window and any(islice(TOKEN.finditer(text, start, end), window, None)):
                    message = (
                        f"{argument.text!r} and its trigger {event.trigger.text!r} fit in no window of {window} tokens"
                    )
                    self.findings.append(Finding("distant argument", place, message))

    def check_labels(self) -> None:
        spellings: dict[tuple[str, str], str] = {}
        for (kind, name), counts in self.labels.items():
            place = self.label_places[kind, name]
            if (count := counts["train"] + counts["all"]) < RARE:
                message = (
                    f"the {kind} {name!r} has {count} training example(s); {RARE} are about the fewest to learn from"
                )
                self.findings.append(Finding("rare label", place, message))
            if (other := spellings.setdefault((kind, name.casefold()), name)) != name:
                self.findings.append(Finding("label spelt two ways", place, f"the {kind} {name!r} is also {other!r}"))


def check(path: Path, options: Options) -> dict[str, Any]:
    """The report of `eventx check`, as plain data."""
    notes, survey = Notes(keep_going=True, most=math.inf), _Survey()
    named = {split: found for split, found in split_paths(path).items() if found}
    # As in training, a folder's text files and tables are not data; but one that is named is checked.
    reader = Reader(replace(options, plain=path.is_file() or options.form is not None), notes)
    for split, found in (named or {"all": path}).items():
        for place, document in reader.records(found):
            survey.add(document, split, place)
    survey.check_labels()
    findings = [Finding(BAD_RECORD, *message.partition(": ")[::2]) for message in notes.bad] + survey.findings
    findings += [Finding("not kept", notes.places(what), f"{what}: {count:,}") for what, count in notes.lost.items()]
    labels = sorted(survey.labels.items(), key=lambda each: (-each[1].total(), each[0]))
    return {
        "splits": survey.totals,
        "lengths": {
            kind: dict(
                zip(("min", "median", "95%", "max"), map(int, np.percentile(each, [0, 50, 95, 100])), strict=True)
            )
            for kind, each in survey.lengths.items()
            if each
        },
        "labels": {kind: {name: counts for (own, name), counts in labels if own == kind} for kind in LABEL_KINDS},
        "findings": [finding._asdict() for finding in findings],
    }
