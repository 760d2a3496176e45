"""Where an incident happened: what its place phrases say, or failing that, the text around it."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

import numpy as np

from eventx_jax.document import Span
from eventx_jax.incident import Incident
from eventx_jax.places import wording
from eventx_jax.places.gazetteer import gazetteer
from eventx_jax.places.mentions import Mention, find_mentions, without_dates
from eventx_jax.places.phrases import read_phrases, split_phrases, strongest
from eventx_jax.places.readings import FIRM, Chain, Evidence, Reading, agree, firm_readings, read, shared_part
from eventx_jax.text.folding import fold

# What a name gains for each place that it shares with another name, by where that one is.
IN_PHRASES = 1.5
IN_DOCUMENT = 1.0
IN_GUESS = 1.0
SURE = 1.4  # the lead with which a phrase's name overrules the guess and the document
REACH = 120  # characters around an incident's mention in which a name counts for more
NEAR = 3.0  # times as much
ACTOR_VOTE = 1  # 以色列军方
VOTE = 3  # any other name
REFUTING = 3 * VOTE  # for another country, which overrule a guess that the text never names
PROVINCE_DEPTH = 2  # the length of a province's chain
CLEAR = 2.0  # the document names a place clearly if it does so this many times as much as the next


class Locator:
    """For the incidents of one text."""

    def __init__(self, text: str) -> None:
        folded, self.origins = fold(text)
        self.text = without_dates(folded)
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
        self.initials: dict[str, set[Chain]] = {}
        for mention, chain in self.named:
            if len(chain) == 1:
                self.initials.setdefault(mention.text[0], set()).add(chain)

    def locate(self, incident: Incident) -> Chain:
        country = gazetteer().countries.get(incident.country or "")
        guess = () if country is None else (country,)
        phrases = [phrase for span in incident.place for phrase in split_phrases(self.text, *self.bounds(span))]
        evidence = [
            self.evidence,
            Evidence(IN_PHRASES, firm_readings({mention.text for phrase in phrases for mention in phrase})),
            Evidence(IN_GUESS, [("", guess)]),
        ]
        chosen = self.country(incident, read_phrases(phrases, evidence), guess)
        if not chosen:
            return ()
        readings = read_phrases(phrases, evidence, chosen)
        if chosen == (gazetteer().countries["CN"],):
            return self.divisions(incident, readings, chosen)
        return shared_part([chosen, *strongest(readings)])

    def divisions(self, incident: Incident, readings: Sequence[Reading], china: Chain) -> Chain:
        """From the phrases' firm names. Failing those, from the text, and then from their weaker names."""
        if firm := [each for each in readings if each.lead >= FIRM and each.chain != china]:
            chains = strongest(firm)
            # A report that pins down one place, and lists whole provinces besides, tells where it was felt.
            pinned = shared_part([each for each in chains if len(each) > PROVINCE_DEPTH] or chains)
            return pinned if len(shared_part(chains)) < PROVINCE_DEPTH else shared_part(chains)
        if self.says(wording.WIDE, incident) or any(each.is_tied and each.lead >= FIRM for each in readings):
            return china
        chain = self.clearly_within(self.clearly_within(china, incident), incident)
        return shared_part([chain, *(each.chain for each in readings if agree(each.chain, chain))])

    def country(self, incident: Incident, readings: Sequence[Reading], guess: Chain) -> Chain:
        """From the phrases' sure names. Failing those, the guess, the text, and then the weaker names."""
        if sure := [each for each in readings if each.lead >= SURE]:
            countries = Counter(chain[:1] for chain in strongest(sure))
            return countries.most_common(1)[0][0]  # the first named, among equals
        if abbreviated := self.by_initial(incident):
            return abbreviated
        if self.says(wording.OPEN_SEA, incident):
            return guess
        clear = self.clearly_within((), incident)
        if not guess:
            return clear or shared_part(each.chain[:1] for each in readings)
        votes = self.votes.get((), Counter())
        is_refuted = clear and not votes[guess[0]] and votes[clear[0]] >= REFUTING
        if is_refuted:
            return clear
        # Of a text that names no place there, the guess is only of its manner, which tells no more than China.
        return guess if votes[guess[0]] or guess[0] == gazetteer().countries["CN"] else ()

    def by_initial(self, incident: Incident) -> Chain:
        """The one country of the text whose name starts as a phrase does."""
        for span in incident.place:
            if match := wording.INITIAL.match(self.text, *self.bounds(span)):
                countries = self.initials.get(match["own"] or match["host"], set())
                if len(countries) == 1:
                    return next(iter(countries))
        return ()

    def says(self, pattern: re.Pattern[str], incident: Incident) -> bool:
        return any(pattern.search(self.text, *self.bounds(span)) for span in incident.place)

    def bounds(self, span: Span) -> tuple[int, int]:
        """In the folded text."""
        start, end = np.searchsorted(self.origins, np.array(span.bounds, self.origins.dtype))
        return int(start), int(end)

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


def count_votes(named: Sequence[tuple[Mention, Chain]]) -> dict[Chain, Counter[int]]:
    """For each chain, how often each place directly below it is named, itself or by a place within it."""
    votes: dict[Chain, Counter[int]] = {}
    for mention, chain in named:
        for depth, place in enumerate(chain):
            votes.setdefault(chain[:depth], Counter())[place] += ACTOR_VOTE if mention.is_actor else VOTE
    return votes
