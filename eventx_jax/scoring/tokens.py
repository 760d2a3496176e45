"""Token-level scores, for comparison with work that does not score exact spans. A token is a visible character."""

from collections.abc import Iterable

from eventx_jax.document import Document
from eventx_jax.scoring.scores import Counts


def _tokens(document: Document) -> dict[str, set]:
    visible = {index for index, character in enumerate(document.text) if not character.isspace()}
    trigger = visible & {index for event in document.events for index in range(*event.trigger.bounds)}
    role = {
        (index, argument.role)
        for event in document.events
        for argument in event.arguments
        for index in range(*argument.bounds)
        if index in visible
    }
    return {
        "trigger": trigger,
        "non_trigger": visible - trigger,
        "argument": {index for index, _ in role},
        "role": role,
    }


def token_counts(pairs: Iterable[tuple[Document, Document]]) -> dict[str, Counts]:
    """An argument's tokens count whichever trigger they are linked to."""
    totals = dict.fromkeys(("trigger", "non_trigger", "argument", "role"), Counts())
    for gold_document, predicted_document in pairs:
        gold, predicted = _tokens(gold_document), _tokens(predicted_document)
        totals = {row: total + Counts.of(gold[row], predicted[row]) for row, total in totals.items()}
    return totals
