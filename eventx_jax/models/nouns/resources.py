"""spaCy's English model and WordNet 3.0, which are too large to install with the code."""

from functools import cache
from importlib import import_module
from typing import Any

from eventx_jax.errors import EventXError, needing_extra

SPACY_MODEL, WORDNET = "en_core_web_sm", "wordnet"
FETCH = "run `eventx fetch`, which downloads it"


def _library(name: str) -> Any:
    with needing_extra("nouns"):
        return import_module(name)


@cache
def parser() -> Any:
    try:
        return _library("spacy").load(SPACY_MODEL)
    except OSError:
        raise EventXError(f"spaCy's English model, {SPACY_MODEL}, is not installed; {FETCH}") from None


@cache
def wordnet() -> Any:
    corpus = _library("nltk.corpus")

    class EnglishWordNet(corpus.WordNetCorpusReader):  # type: ignore[name-defined]
        def map_wn(self, *_: object) -> None:
            """Only other languages need this map, and making it takes over half the time to load."""

    reader = corpus.LazyCorpusLoader(WORDNET, EnglishWordNet, omw_reader=False)  # None would draw a warning
    try:
        reader.ensure_loaded()
    except LookupError:
        raise EventXError(f"WordNet 3.0 is not in any of NLTK's data folders; {FETCH}") from None
    return reader


def fetch() -> None:
    """Each through its own library's downloader, unless it is there already."""
    spacy, nltk = _library("spacy"), _library("nltk")
    if not spacy.util.is_package(SPACY_MODEL):
        try:
            _library("spacy.cli").download(SPACY_MODEL)
        except (OSError, SystemExit) as error:
            raise EventXError(f"{SPACY_MODEL} could not be downloaded from GitHub ({error})") from None
    try:
        wordnet()
    except EventXError:
        if not nltk.download(WORDNET):
            raise EventXError("WordNet could not be downloaded; copy NLTK's corpora/wordnet under $NLTK_DATA") from None
