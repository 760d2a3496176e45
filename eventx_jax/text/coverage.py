"""Which heads a set of documents labels. What it does not label is unknown, not absent."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from eventx_jax.document import Document, Event

HEADS = ("triggers", "types", "arguments", "attributes", "relations")


@dataclass(frozen=True)
class Coverage:
    """`names` are of heads, or of single attributes and relations. With none, everything is labelled.

    Without "triggers", the set has only some of them: what it says of each is learnt, but not where they are.
    """

    names: frozenset[str] = frozenset()

    def has(self, head: str, label: str = "") -> bool:
        return not self.names or head in self.names or label in self.names

    def restrict(self, document: Document, attributes: Collection[str]) -> Document:
        """Without the labels that it does not cover, and with no attributes but those named."""

        def restricted(event: Event) -> Event:
            kept = replace(event, negated=False, fields={})
            for name, value in event.attributes.items():
                if name in attributes and self.has("attributes", name) and value is not False:
                    kept.set_attribute(name, value)
            kept.type = event.type if self.has("types") else None
            kept.arguments = event.arguments if self.has("arguments") else []
            return kept

        relations = [each for each in document.relations if self.has("relations", each.type)]
        return replace(document, events=list(map(restricted, document.events)), relations=relations)


EVERYTHING = Coverage()
