from eventx_jax.document import Document, Span
from eventx_jax.incident import Incident, incidents_of, with_incidents
from eventx_jax.places.incidents import with_incident_places


def placed(marked: str, guess: str | None = None) -> Incident:
    """Square brackets mark the place spans. The mention is 火, or else the first character."""
    text, spans = "", []
    for index, part in enumerate(marked.replace("]", "[").split("[")):
        if index % 2:
            spans.append(Span(len(text), len(text) + len(part), part))
        text += part
    start = max(text.find("火"), 0)
    mention = Span(start, start + 1, text[start])
    incident = Incident(kind="fire", mentions=[mention], place=spans, country=guess)
    [found] = incidents_of(with_incident_places(with_incidents(Document(text=text), [incident])))
    return found


def where(marked: str, guess: str | None = None) -> str:
    found = placed(marked, guess)
    return " ".join(filter(None, [found.country, found.province, found.city, found.county]))
