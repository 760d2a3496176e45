"""A storm's name in English."""

import re

from eventx_jax.document import Span
from eventx_jax.merging.english.words import WORD, term_of
from eventx_jax.text.folding import fold

CONTEXT = 60  # characters
# Hurricane Ian, or typhoon "Rai"
NAMED = re.compile(r"""\b(hurricane|typhoon|cyclone|tropical storm|(?:super)?storm) ["']?([^\W\d_]{3,})\b""", re.I)
NO_NAME = re.compile(  # HURRICANE KILLS 5, Typhoon Warning
    r"\w+(?:[^aeiu]s|[^r]ed|ing|[kmgtv]es)|damage|season|surge|force|centre|center|relief|aid|watch|alert|system"
    r"|strength|category|zone|path|track|recovery|disaster|threat|landfall|aftermath|debris|struck|swept|tore|made"
    r"|brought|blew|nears|batters|lashes|causes|forces|continues",
    re.IGNORECASE,
)


def storm_name(mention: Span, text: str) -> str | None:
    """In lower case. Where capitals tell nothing, as in a headline, any word but the usual ones may be a name."""
    before = fold(text[max(mention.start - CONTEXT, 0) : mention.start])[0]
    around = before + fold(text[mention.start : mention.end + CONTEXT])[0]
    for match in NAMED.finditer(around):
        name = match[2]
        if match.end() <= len(before) or match.start() >= len(before) + len(mention.text) or not term_of(name):
            continue
        following = WORD.findall(around[match.end() :].partition("\n")[0])
        if name.istitle() and any(each.islower() and len(each) > 4 for each in following):
            return name.lower()
        is_cased = name.islower() and not around.islower()
        if not is_cased and not NO_NAME.fullmatch(name):
            return name.lower()
    return None
