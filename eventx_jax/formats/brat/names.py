"""brat allows only ASCII letters, digits, `_` and `-` in a label, and takes a role's last digits for a count."""

import re

UNTYPED = "Untyped"
NEGATIONS = {"negation", "negated", "polarity negative", "polarity neg"}  # attributes, with any value, in lower case
ESCAPED = re.compile(r"_u(10[0-9a-f]{4}|[0-9a-f]{2,5})_")


def escape(label: str) -> str:
    unsafe = rf"[^A-Za-z0-9_-]|_(?=u[0-9a-f])|[0-9]$|^-|^U(?={UNTYPED[1:]}$)"
    return re.sub(unsafe, lambda match: f"_u{ord(match[0]):02x}_", label)


def unescape(name: str) -> str:
    return ESCAPED.sub(lambda match: chr(int(match[1], 16)), name)


def attribute_words(name: str, value: str | bool) -> list[str]:
    """An attribute's name and any value. One that only looks like brat's negation has its first letter escaped."""
    if name == "negated":
        return ["Negation"]
    words = [escape(each) for each in (name, value) if isinstance(each, str)]
    if " ".join(words).lower() in NEGATIONS:
        words[0] = f"_u{ord(name[0]):02x}_{words[0][1:]}"
    return words
