"""Where an incident happened: what its place phrases say, or failing that, the text around it."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from eventx_jax.document import Span
from eventx_jax.incident import Incident
from eventx_jax.places import wording
from eventx_jax.places.gazetteer import Chain, gazetteer
from eventx_jax.places.geography import innermost
from eventx_jax.places.languages import english_stretches
from eventx_jax.places.mentions import Mention, Role, find_mentions, without_dates
from eventx_jax.places.phrases import Phrase, possible_countries, read_phrases, split_phrases, strongest
from eventx_jax.places.readings import FIRM, Evidence, Reading, agree, firm_readings, read, shared_part
from eventx_jax.text.folding import fold

if TYPE_CHECKING:
    from eventx_jax.places.english.text import EnglishText

# What a name gains for each place that it shares with another name, by where that one is.
IN_PHRASES = 1.5
IN_DOCUMENT = 1.0
IN_GUESS = 1.0
SURE = 1.4  # the lead with which a phrase's name overrules the guess and the document
REACH = 120  # characters around an incident's mention in which a name counts for more
NEAR = 3.0  # times as much
REFUTING = Role.SCENE  # the votes for another country that overrule a guess which the text never names
PROVINCE_DEPTH = 2  # the length of a province's chain
CLEAR = 2.0  # the document names a place clearly if it does so this many times as much as the next


class Locator:
    """For the incidents of one text."""

    def __init__(self, text: str, place_spans: Sequence[Span]) -> None:
        folded, self.origins = fold(text)
        self.text = without_dates(folded)
        self.wide, self.open_sea = [wording.WIDE], [wording.OPEN_SEA]
        self.english = self.read_english([self.bounds(span) for span in place_spans])
        mentions = find_mentions(self.text, 0, len(self.text)) + (self.english.mentions if self.english else [])
        mentions.sort(key=lambda mention: mention.start)
        names = {mention.name for mention in mentions}
        self.evidence = Evidence(IN_DOCUMENT, firm_readings(names))
        readings = {name: read(name, [self.evidence]) for name in names}
        self.named = [
            (mention, reading.chain)
            for mention in mentions
            if (reading := readings[mention.name]) and reading.lead >= SURE
        ]
        self.starts = [mention.start for mention, _ in self.named]
        self.votes = count_votes(self.named)
        self.scenes = {chain[:1] for mention, chain in self.named if mention.role is Role.SCENE}
        self.initials: dict[str, set[Chain]] = {}
        for mention, chain in self.named:
            if len(chain) == 1:
                self.initials.setdefault(mention.text[0], set()).add(chain)

    def read_english(self, spans: Sequence[tuple[int, int]]) -> "EnglishText | None":
        if not (stretches := english_stretches(self.text, spans)):
            return None
        from eventx_jax.places.english import text, wording

        self.wide.append(wording.WIDE)
        self.open_sea.append(wording.OPEN_SEA)
        return text.EnglishText(self.text, stretches, spans)

    def phrases(self, span: Span) -> list[Phrase]:
        start, end = self.bounds(span)
        english = self.english.in_span(start, end) if self.english else []
        return [*split_phrases(self.text, start, end), *([mention] for mention in english)]

    def locate(self, incident: Incident) -> Chain | None:
        """Empty if it is unknown, and None if the phrases also rule out the guess."""
        country = gazetteer().countries.get(incident.country or "")
        guess = () if country is None else (country,)
        phrases = [phrase for span in incident.place for phrase in self.phrases(span)]
        evidence = [
            self.evidence,
            Evidence(IN_PHRASES, firm_readings({mention.name for phrase in phrases for mention in phrase})),
            Evidence(IN_GUESS, [("", guess)]),
        ]
        readings = read_phrases(phrases, evidence)
        chosen = self.country(incident, readings, guess)
        if not readings and (possible := possible_countries(phrases)) and chosen not in possible:
            return None if guess and guess not in possible else ()
        if not chosen:
            return ()
        readings = read_phrases(phrases, evidence, chosen)
        if chosen == (gazetteer().countries["CN"],):
            return self.divisions(incident, readings, chosen)
        return shared_part([chosen, *innermost(strongest([each for each in readings if each.chain != chosen]))])

    def divisions(self, incident: Incident, readings: Sequence[Reading], china: Chain) -> Chain:
        """From the phrases' firm names. Failing those, from the text, and then from their weaker names."""
        if firm := [each for each in readings if each.lead >= FIRM and each.chain != china]:
            chains = strongest(firm)
            # A report that pins down one place, and lists whole provinces besides, tells where it was felt.
            pinned = shared_part([each for each in chains if len(each) > PROVINCE_DEPTH] or chains)
            return pinned if len(shared_part(chains)) < PROVINCE_DEPTH else shared_part(chains)
        if self.says(self.wide, incident) or any(each.is_tied and each.lead >= FIRM for each in readings):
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
        clear = self.clearly_within((), incident)
        if self.says(self.open_sea, incident):
            return guess or (clear if clear in self.scenes else ())
        if not guess:
            return clear or shared_part(each.chain[:1] for each in readings)
        votes = self.votes.get((), Counter())
        is_unnamed = not votes[guess[0]] or (clear in self.scenes and votes[guess[0]] < Role.NAMED)
        if clear and is_unnamed and votes[clear[0]] >= REFUTING:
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

    def says(self, patterns: Sequence[re.Pattern[str]], incident: Incident) -> bool:
        return any(each.search(self.text, *self.bounds(span)) for span in incident.place for each in patterns)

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
            votes.setdefault(chain[:depth], Counter())[place] += mention.role
    return votes
