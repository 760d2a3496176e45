"""Read a place span: a list of phrases, each of which names one place by those that hold it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from eventx_jax.places import wording
from eventx_jax.places.gazetteer import Chain
from eventx_jax.places.geography import holds
from eventx_jax.places.mentions import Mention, find_mentions
from eventx_jax.places.readings import FIRM, Evidence, Reading, agree, read

Phrase = list[Mention]

CERTAIN = 3.5  # the lead with which a name stands even against a stronger one


def split_phrases(text: str, start: int, end: int) -> Iterator[Phrase]:
    """北京门头沟、河北保定 is two phrases of two names."""
    mentions = find_mentions(text, start, end)
    is_list = not wording.BORDER.search(text, start, end)
    phrase = mentions[:1]
    for before, mention in pairwise(mentions):
        if is_list and wording.SEPARATOR.search(text, before.end, mention.start):
            yield phrase
            phrase = []
        phrase.append(mention)
    if phrase:
        yield phrase


def read_phrase(phrase: Phrase, evidence: Sequence[Evidence], within: Chain = ()) -> Reading | None:
    """The first name decides, and later ones can only narrow it: 加沙的印度尼西亚医院 is in Gaza."""
    chain, lead, is_tied = within, 0.0, False
    for mention in sorted(phrase, key=lambda mention: mention.is_actor):
        if reading := read(mention.name, evidence, chain) or read_nearby(mention, evidence, chain):
            chain, is_tied = reading.chain, reading.is_tied
            lead = max(lead, min(reading.lead, FIRM) if mention.is_actor else reading.lead)
    return Reading(chain, lead, is_tied) if lead else None


def read_nearby(mention: Mention, evidence: Sequence[Evidence], within: Chain) -> Reading | None:
    """A place that lies within another, though its chain does not say so: 苏门答腊岛棉兰"""
    reading = read(mention.name, evidence, within[:-1]) if len(within) > 1 else None
    return reading if reading and holds(within, reading.chain) else None


def read_phrases(phrases: Sequence[Phrase], evidence: Sequence[Evidence], within: Chain = ()) -> list[Reading]:
    return [reading for phrase in phrases if (reading := read_phrase(phrase, evidence, within))]


def possible_countries(phrases: Sequence[Phrase]) -> set[Chain]:
    """Those of the names that are surely places, though it may be unclear which: Georgia, Punjab."""
    names = [mention.name for phrase in phrases for mention in phrase if not mention.is_actor]
    certain = [name for name in names if max(size for _, size in name.sizes) - name.doubt >= CERTAIN]
    return {chain[:1] for name in certain for chain, _ in name.sizes}


def strongest(readings: Sequence[Reading]) -> list[Chain]:
    """Without those that a far stronger one contradicts: they are mostly chance likenesses, not further places."""
    if not readings:
        return []
    best = max(readings, key=lambda each: each.lead)
    least = min(best.lead - FIRM, CERTAIN)
    return [each.chain for each in readings if each.lead >= least or agree(each.chain, best.chain)]
