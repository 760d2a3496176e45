"""The nouns of a text, each with the words that bear on it. A noun is a token that the tagger calls one."""

import threading
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from eventx_jax.document import Document, Event, Span
from eventx_jax.models.nouns.resources import parser
from eventx_jax.text.folding import fold
from eventx_jax.text.sentences import SENTENCE_END

PASSAGE = 2000  # characters; the parser's memory grows with what it is given at once
# The dependents that Stanford's scheme, which the paper used, counts as modifiers.
MODIFIERS = {
    "acl",
    "advmod",
    "amod",
    "appos",
    "compound",
    "det",
    "neg",
    "nmod",
    "npadvmod",
    "nummod",
    "poss",
    "prep",
    "relcl",
}
VERB_RELATIONS = {
    "dobj": "VB_OBJ",
    "nsubjpass": "VB_OBJ",
    "nsubj": "VB_SUBJ",
}  # a passive's subject is its verb's object
WORDNET_TAGS = {"NN": "n", "VB": "v"}  # the parts of speech that have hypernyms

_lock = threading.Lock()


class Neighbour(NamedTuple):
    relation: str  # VB_OBJ, VB_SUBJ, MOD or PREP
    lemma: str
    part: str  # of speech, as WordNet names it; empty if it has no classes


class Noun(NamedTuple):
    span: Span
    word: str
    lemma: str
    tag: str
    dependency: str
    entity: str
    prenominal: bool
    neighbours: tuple[Neighbour, ...]


def _passages(text: str) -> Iterator[tuple[int, int]]:
    """Paragraphs; a long one is cut after a sentence, or failing that a word."""
    start = 0
    while start < len(text):
        stop = min(start + PASSAGE, len(text))
        if (newline := text.find("\n", start, stop)) >= 0:
            stop = newline + 1
        elif stop < len(text):
            ends = [match.end() + 1 for match in SENTENCE_END.finditer(text, start, stop)]
            stop = ends[-1] if ends else text.rfind(" ", start + 1, stop) + 1 or stop
        yield start + text.startswith(" ", start), stop
        start = stop


def _neighbours(token: Any) -> Iterator[Neighbour]:
    def neighbour(relation: str, word: Any) -> Neighbour:
        return Neighbour(relation, word.lemma_.lower(), WORDNET_TAGS.get(word.tag_[:2], ""))

    first = token
    while first.dep_ == "conj":  # in "the attack and the trial", both nouns have the first one's governor
        first = first.head
    if first.dep_ in VERB_RELATIONS and first.head.tag_.startswith("VB"):
        yield neighbour(VERB_RELATIONS[first.dep_], first.head)
    elif first.dep_ == "pobj":
        yield neighbour("PREP", first.head)
    yield from (neighbour("MOD", child) for child in token.children if child.dep_ in MODIFIERS)


def find_nouns(texts: Sequence[str]) -> list[list[Noun]]:
    """The parser reads each text's plain form, without hard wraps, curly quotes or double spaces."""
    folded = [fold(text) for text in texts]
    passages = (
        (plain[start:stop].rstrip(), (number, start))
        for number, (plain, _) in enumerate(folded)
        for start, stop in _passages(plain)
    )
    nouns: list[list[Noun]] = [[] for _ in texts]
    # The zone frees the words seen, which would otherwise pile up in a long job. It is not safe across threads.
    with _lock, parser().memory_zone():
        for parsed, (number, offset) in parser().pipe(passages, as_tuples=True, batch_size=64):
            origins = folded[number][1][offset:]
            for token in (token for token in parsed if token.tag_.startswith("NN")):
                start, end = int(origins[token.idx]), int(origins[token.idx + len(token) - 1]) + 1
                prenominal = token.dep_ in ("compound", "nmod", "amod") and token.head.i > token.i
                span = Span(start, end, texts[number][start:end])
                nouns[number].append(
                    Noun(
                        span,
                        token.lower_,
                        token.lemma_.lower(),
                        token.tag_,
                        token.dep_,
                        token.ent_type_,
                        prenominal,
                        tuple(_neighbours(token)),
                    )
                )
    return nouns


def are_events(nouns: Sequence[Noun], document: Document) -> np.ndarray:
    """Whether each noun overlaps one of the document's triggers."""
    covered = np.zeros(len(document.text), bool)
    for event in document.events:
        covered[event.trigger.start : event.trigger.end] = True
    return np.array([covered[noun.span.start : noun.span.end].any() for noun in nouns], bool)


def noun_pairs(pairs: Sequence[tuple[Document, Document]]) -> list[tuple[Document, Document]]:
    """Gold and prediction with one event for each noun in a trigger, so that all models are scored on the same."""

    def on_nouns(document: Document, nouns: list[Noun]) -> Document:
        marked = compress(nouns, are_events(nouns, document))
        return replace(document, events=[Event(trigger=noun.span) for noun in marked], relations=[])

    parsed = zip(pairs, find_nouns([gold.text for gold, _ in pairs]), strict=True)
    return [(on_nouns(gold, nouns), on_nouns(predicted, nouns)) for (gold, predicted), nouns in parsed]
