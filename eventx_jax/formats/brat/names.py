"""brat allows only ASCII letters, digits, `_` and `-` in a label, and takes a role's last digits for a count."""

import re

UNTYPED = "Untyped"
ESCAPED = re.compile(r"_u(10[0-9a-f]{4}|[0-9a-f]{2,5})_")


def escape(label: str) -> str:
    unsafe = rf"[^A-Za-z0-9_-]|_(?=u[0-9a-f])|[0-9]$|^-|^U(?={UNTYPED[1:]}$)"
    return re.sub(unsafe, lambda match: f"_u{ord(match[0]):02x}_", label)


def unescape(name: str) -> str:
    return ESCAPED.sub(lambda match: chr(int(match[1], 16)), name)
