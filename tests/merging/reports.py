"""Invented reports, with their incidents' spans found by their words."""

from eventx_jax.document import Document
from eventx_jax.merging.rows import merge

FOSHAN = {"country": "CN", "province": "广东", "city": "佛山"}
LINXIA = {"country": "CN", "province": "甘肃", "city": "临夏"}


def incident(text, kind, mention, **fields):
    def spans(words):
        start = text.index(words)
        return [{"start": start, "end": start + len(words), "text": words}]

    for name in fields.keys() & {"time", "place", "cause", "magnitude"}:
        fields[name] = spans(fields[name])
    for name in fields.keys() & {"dead", "injured", "missing"}:
        if isinstance(fields[name], int):
            fields[name] = {"count": fields[name]}
        elif "words" in fields[name]:
            fields[name] = {"count": fields[name]["count"], "spans": spans(fields[name]["words"])}
    return {"kind": kind, "mentions": spans(mention), **fields}


def document(name, reported, text, *incidents):
    return Document(id=name, text=text, fields={"date": reported, "incidents": list(incidents)})


def report(name, reported, text, kind, mention, **fields):
    return document(name, reported, text, incident(text, kind, mention, **fields))


def quake(name, reported, lead="", **fields):
    text = f"{lead}{name}：青石乡发生6.1级地震。"
    usual = {"date": "2023-12-30", "place": "青石乡", "magnitude": "6.1级", **LINXIA}
    return report(name, reported, text, "earthquake", "地震", **usual | fields)


def groups(*documents):
    """Each row's sources' ids."""
    return sorted("".join(sorted(source["id"] for source in row["sources"])) for row in merge(documents))
