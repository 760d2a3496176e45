"""The one definition of a sentence. It ends at a stop, at a blank line, or with a headline or a list item."""

import re

from eventx_jax.text.folding import fold

# Of folded text, where a newline is never a hard wrap.
SENTENCE_END = re.compile(
    r"[。！？!?](?: ?[。！？!?)）])*"  # 起火。
    r"|\n"
    r"""|(?<=[a-z]{3}|.{2}[0-9)"'])\.["')]*(?= [A-Z"\u3400-\u9fff])"""  # died. He; but not Mr. Lee or U.S. Army
)
CLAUSE_END = re.compile(r"[，,；;:]")
BLANK_LINE = re.compile(r"(?>\r\n|\r|\n)[^\S\r\n]*[\r\n]|\u2029")  # of untouched text


def sentence_ends(text: str) -> list[int]:
    """Offsets into the untouched text. The last is its length."""
    folded, origins = fold(text)
    return [*(int(origins[match.end() - 1]) + 1 for match in SENTENCE_END.finditer(folded)), len(text)]
