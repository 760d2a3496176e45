"""Text on topics that the data is not about, from which a model learns to find nothing there."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, cycle

from eventx_jax.corpora.packaged import BACKGROUND
from eventx_jax.corpora.splits import LabelledSet
from eventx_jax.document import Document
from eventx_jax.text.coverage import Coverage
from eventx_jax.text.folding import fold
from eventx_jax.text.language import languages_of

ON_TOPIC = 0.15  # if this share of a topic's passages hold the data's triggers, the rest may hold others like them
TELLING = 0.3  # a word that is a trigger less often than this, as 告 is beside 公告, says nothing of a topic
MOST_WEIGHT = 0.3  # so that much data does not spend its epochs on the same few passages
SHORTEST_PIECE = 0.7  # of the wanted length, since a piece runs on to the next pause
LATIN_WORD = re.compile("[a-z]+")
PAUSE = re.compile("[，。；！？]|[,.;!?] ")

log = logging.getLogger(__name__)


def background_set(documents: Sequence[Document], rate: float) -> LabelledSet:
    """An epoch takes about `rate` times as many characters from it as `documents` have."""
    topics = other_topics(documents)
    lengths = cycle(len(each.text) for each in documents)
    whole = chain.from_iterable(topics.values())
    passages = [Document(text=piece) for text in whole for piece in _pieces(text, next(lengths))]
    if topics:
        log.info("Learning to find nothing in text about: %s", ", ".join(topics))
    wanted = rate * sum(len(each.text) for each in documents)
    weight = min(wanted / max(sum(len(each.text) for each in passages), 1), MOST_WEIGHT)
    return LabelledSet(passages, [], Coverage(frozenset({"triggers"})), weight)


def other_topics(documents: Sequence[Document]) -> dict[str, list[str]]:
    """The passages of each, in the languages of `documents`, less any that holds one of their triggers."""
    triggers = Counter(
        _plain(trigger.text)
        for document in documents
        for trigger in {event.trigger.bounds: event.trigger for event in document.events}.values()
    )
    labelled = "\n".join(_plain(each.text) for each in documents)
    topics: dict[str, list[str]] = {}
    for language in languages_of([each.text for each in documents]):
        if language == "other":
            continue
        passages = json.loads((BACKGROUND / f"{language}.json").read_bytes())
        plain = {text: _plain(text) for texts in passages.values() for text in texts}
        everything = "\n".join(plain.values())
        telling = [
            word for word, uses in triggers.items() if word in everything and uses >= TELLING * labelled.count(word)
        ]
        for topic, texts in passages.items():
            quiet = [text for text in texts if not any(word in plain[text] for word in telling)]
            if len(quiet) > (1 - ON_TOPIC) * len(texts):
                topics.setdefault(topic, []).extend(quiet)
    return topics


def _pieces(text: str, length: int) -> Iterator[str]:
    """Of about this length, or a model of short texts would learn only to find nothing in longer ones."""
    start = 0
    for pause in PAUSE.finditer(text):
        if min(pause.end() - start, len(text) - pause.end()) >= SHORTEST_PIECE * length:
            yield text[start : pause.end()].rstrip()
            start = pause.end()
    yield text[start:]


def _plain(text: str) -> str:
    """With each Latin word in brackets, so that "fire" is not found in "firefighter"."""
    return LATIN_WORD.sub(r"<\g<0>>", fold(text)[0].lower())
