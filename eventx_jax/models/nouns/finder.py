"""Run the noun classifier over whole documents."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventx_jax.document import Document, Event
from eventx_jax.models.nouns.classifier import NounClassifier
from eventx_jax.models.nouns.features import Table, tabulate
from eventx_jax.models.nouns.parsing import Noun, find_nouns
from eventx_jax.models.nouns.resources import parser, wordnet

NOUNS_AT_ONCE = 2000
MOST_EVIDENCE = 10


class NounFinder:
    group_characters = 100_000

    def __init__(self, model: NounClassifier, threshold: float, explain: bool = False) -> None:
        self.model, self.threshold, self.explain = model, threshold, explain
        parser(), wordnet()  # a missing one is reported now, not in the middle of a job

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        results = []
        for document, nouns in zip(documents, find_nouns([each.text for each in documents]), strict=True):
            parts = (nouns[start : start + NOUNS_AT_ONCE] for start in range(0, len(nouns), NOUNS_AT_ONCE))
            results.append(
                replace(document, events=[each for part in parts for each in self._events(part)], relations=[])
            )
        return results

    def warm_up(self) -> None:
        self([Document(text="The attack ended.")])

    def _events(self, nouns: Sequence[Noun]) -> list[Event]:
        table = tabulate(nouns, self.model.depth)
        return [
            Event(
                trigger=noun.span, score=round(chance, 4), evidence=self._evidence(table, row) if self.explain else None
            )
            for row, (noun, chance) in enumerate(zip(nouns, self.model.chances(table).tolist(), strict=True))
            if chance >= self.threshold
        ]

    def _evidence(self, table: Table, row: int) -> dict[str, float]:
        """The strongest features. With the last two entries, it adds up to the log-odds."""
        names = (table.features[column].name for column in table.matrix[[row]].indices)
        ranked = sorted(((name, self.model.weight(name)) for name in names), key=lambda each: (-abs(each[1]), each[0]))
        rest = {"other features": sum(weight for _, weight in ranked[MOST_EVIDENCE:]), "bias": self.model.bias}
        return {name: round(weight, 4) for name, weight in (dict(ranked[:MOST_EVIDENCE]) | rest).items()}
