"""Where an incident happened: what its place phrases say, or failing that, the text around it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from eventx_jax.document import Span
from eventx_jax.incident import Incident
from eventx_jax.places import wording
from eventx_jax.places.gazetteer import gazetteer
from eventx_jax.places.mentions import Mention, find_mentions, without_datelines
from eventx_jax.places.readings import Chain, Evidence, Reading, read, shared_part
from eventx_jax.text.folding import fold

# What a name gains for each place that it shares with another name, by where that one is.
IN_PHRASES = 1.5
IN_DOCUMENT = 1.0
IN_GUESS = 1.0
FIRM = 1.0  # the lead with which a name needs no support
SURE = 1.5  # the lead with which a phrase's name overrules the guess and the document
REACH = 120  # characters around an incident's mention in which a name counts for more
NEAR = 3.0  # times as much
CLEAR = 2.0  # the document names a place clearly if it does so this many times as much as the next


class Locator:
    """For the incidents of one text."""

    def __init__(self, text: str) -> None:
        folded, self.origins = fold(text)
        self.text = without_datelines(folded)
        mentions = find_mentions(self.text, 0, len(self.text))
        names = {mention.text for mention in mentions}
        self.evidence = Evidence(IN_DOCUMENT, firm_readings(names))
        readings = {name: read(name, [self.evidence]) for name in names}
        self.named = [
            (mention, reading.chain)
            for mention in mentions
            if (reading := readings[mention.text]) and reading.lead >= SURE
        ]
        self.starts = [mention.start for mention, _ in self.named]
        self.votes = count_votes(self.named)

    def locate(self, incident: Incident) -> Chain:
        country = gazetteer().countries.get(incident.country or "")
        guess = () if country is None else (country,)
        phrases = [phrase for span in incident.place for phrase in self.phrases(span)]
        evidence = [
            self.evidence,
            Evidence(IN_PHRASES, firm_readings({mention.text for phrase in phrases for mention in phrase})),
            Evidence(IN_GUESS, [("", guess)]),
        ]
        readings = [reading for phrase in phrases if (reading := read_phrase(phrase, evidence))]
        if sure := [reading.chain for reading in readings if reading.lead >= SURE]:
            countries = Counter(chain[:1] for chain in sure)
            chosen = countries.most_common(1)[0][0]  # the first named, among equals
        else:
            chosen = guess or self.clearly_within((), incident) or next((each.chain[:1] for each in readings), ())
        if not chosen:
            return ()
        chains = [reading.chain for phrase in phrases if (reading := read_phrase(phrase, evidence, chosen))]
        chain = shared_part([chosen, *chains])
        if all(len(each) == 1 for each in chains):
            return self.narrow(chain, incident)
        return chain

    def bounds(self, span: Span) -> tuple[int, int]:
        """In the folded text."""
        start, end = np.searchsorted(self.origins, np.array(span.bounds, self.origins.dtype))
        return int(start), int(end)

    def phrases(self, span: Span) -> Iterator[list[Mention]]:
        """The names of each place that the span lists."""
        mentions = find_mentions(self.text, *self.bounds(span))
        phrase = mentions[:1]
        for before, mention in pairwise(mentions):
            if wording.SEPARATOR.search(self.text, before.end, mention.start):
                yield phrase
                phrase = []
            phrase.append(mention)
        if phrase:
            yield phrase

    def clearly_within(self, chain: Chain, incident: Incident) -> Chain:
        """One level further down, if the text is clear about that. Otherwise the same chain."""
        start, end = self.bounds(incident.mentions[0])
        nearby = self.named[bisect_left(self.starts, start - REACH) : bisect_left(self.starts, end + REACH)]
        near, overall = count_votes(nearby).get(chain, Counter()), self.votes.get(chain, Counter())
        votes = Counter({place: overall[place] + NEAR * near[place] for place in overall})
        match votes.most_common(2):
            case [(place, _)]:
                return (*chain, place)
            case [(place, most), (_, next_most)] if most >= CLEAR * next_most:
                return (*chain, place)
        return chain

    def narrow(self, chain: Chain, incident: Incident) -> Chain:
        """Fill in the divisions of mainland China, which the phrases left out."""
        if chain != (gazetteer().countries["CN"],):
            return chain
        return self.clearly_within(self.clearly_within(chain, incident), incident)


def firm_readings(names: set[str]) -> list[tuple[str, Chain]]:
    return [(name, reading.chain) for name in names if (reading := read(name)) and reading.lead >= FIRM]


def count_votes(named: Sequence[tuple[Mention, Chain]]) -> dict[Chain, Counter[int]]:
    """For each chain, how often each place directly below it is named, itself or by a place within it."""
    votes: dict[Chain, Counter[int]] = {}
    for mention, chain in named:
        for depth, place in enumerate(chain):
            votes.setdefault(chain[:depth], Counter())[place] += 1 if mention.is_actor else 3
    return votes


def read_phrase(phrase: Sequence[Mention], evidence: Sequence[Evidence], within: Chain = ()) -> Reading | None:
    """The first name decides, and later ones can only narrow it: 加沙的印度尼西亚医院 is in Gaza."""
    chain, lead = within, 0.0
    for mention in sorted(phrase, key=lambda mention: mention.is_actor):
        if reading := read(mention.text, evidence, chain):
            chain, lead = reading.chain, max(lead, reading.lead)
    return Reading(chain, lead) if lead else None
