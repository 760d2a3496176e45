"""The one definition of a sentence. It ends at a stop, at a blank line, or with a headline or a list item."""

import re

from eventx_jax.text.folding import fold

# Their full stop ends no sentence. Capitals are no guide, since a text may be all in one case.
ABBREVIATIONS = (
    "mr mrs ms dr prof st mt ft jr sr rev fr gov sen rep pres gen col lt maj capt cmdr adm sgt cpl pvt det insp supt",
    "jan feb aug sept sep oct nov dec tues thurs inc corp co ltd bros dept ave blvd rd hwy vs etc approx est",
    "ala ariz calif colo conn fla ga kan ky la md mich minn mo neb nev okla pa tenn va vt wis wyo",
)
NOT_ABBREVIATED = "".join(rf"(?<!\b{word}\.)" for words in ABBREVIATIONS for word in words.split())
# Of folded text, where a newline is never a hard wrap.
SENTENCE_END = re.compile(
    r"[。！？!?](?: ?[。！？!?)）])*"  # 起火。
    r"|\n"
    r"""|\.(?:(?<=[a-zA-Z]{2}\.)|(?<=.{2}[0-9)"']\.))"""  # died. He; but not U.S. Army
    rf"""(?i:{NOT_ABBREVIATED})["')]*(?= [a-zA-Z"(\u3400-\u9fff])"""  # nor Mr. Lee
)
CLAUSE_END = re.compile(r"[，,；;:]")
BLANK_LINE = re.compile(r"(?>\r\n|\r|\n)[^\S\r\n]*[\r\n]|\u2029")  # of untouched text


def sentence_ends(text: str) -> list[int]:
    """Offsets into the untouched text. The last is its length."""
    folded, origins = fold(text)
    return [*(int(origins[match.end() - 1]) + 1 for match in SENTENCE_END.finditer(folded)), len(text)]
