"""What counts as right: each row of the score table compares a set of gold items with a set of predicted ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eventx_jax.document import SYMMETRIC_RELATIONS, Document, Relation
from eventx_jax.errors import EventXError

Bounds = tuple[int, int]
Pair = tuple[Document, Document]  # gold, and a prediction
ROWS = (
    "trigger", "argument", "role", "type", "typed_role", "argument_span", "role_with_shared", "attribute",
    "negated", "relation", "causal", "role_by_type", "whole_event",
)  # fmt: skip


class Item(NamedTuple):
    """A span, perhaps linked to another and labelled. Fields that a row does not compare stay empty."""

    span: Bounds
    other: Bounds | tuple[()] = ()
    label: str = ""
    type: str = ""
    arguments: frozenset[tuple[Bounds, str]] = frozenset()  # with their roles


class Comparison(NamedTuple):
    gold: set[Item]
    predicted: set[Item]


def pair_up(gold: Sequence[Document], predicted: Sequence[Document]) -> list[tuple[Document, Document]]:
    """Match documents by id, or by text where they have none. A gold document with no partner predicts nothing."""

    def by_key(documents: Sequence[Document], side: str) -> dict[object, Document]:
        keyed: dict[object, Document] = {}
        copies: dict[str, int] = defaultdict(int)
        for document in documents:
            copies[document.text] += 1
            key = (document.text, copies[document.text]) if document.id is None else str(document.id)
            if keyed.setdefault(key, document) is not document:
                raise EventXError(f"the id {document.id!r} occurs twice in the {side}")
        return keyed

    answers, guesses = by_key(gold, "gold"), by_key(predicted, "predictions")
    for key, guess in guesses.items():
        if key not in answers or answers[key].text != guess.text:
            raise EventXError(f"no gold document has the id and text of prediction {guess.id!r}: {guess.text[:40]!r}")
    return [(answer, guesses.get(key, Document(text=answer.text))) for key, answer in answers.items()]


def merged_events(document: Document) -> int:
    """How many have the trigger and type of an earlier one. Every row but `whole_event` takes them for one."""
    return len(document.events) - len({(event.trigger.bounds, event.type) for event in document.events})


def repeated_events(document: Document) -> int:
    """How many have the trigger, type and arguments of an earlier one."""
    return len(document.events) - len(_whole_events(document, set(), set()))


def _items(document: Document, is_gold: bool) -> dict[str, set[Item]]:
    items: dict[str, set[Item]] = {row: set() for row in ROWS}
    for event in document.events:
        trigger = event.trigger.bounds
        items["trigger"].add(Item(trigger))
        if event.type:
            items["type"].add(Item(trigger, label=event.type))
        items["attribute"].update(Item(trigger, label=mark) for mark in event.marks)
        if event.negated:
            items["negated"].add(Item(trigger))
        for argument in event.arguments:
            role = Item(trigger, argument.bounds, argument.role)
            items["role_with_shared"].add(role)
            items["argument_span"].add(Item(argument.bounds))
            if not (is_gold and argument.shared):
                items["argument"].add(Item(trigger, argument.bounds))
                items["role"].add(role)
                if event.type:
                    items["typed_role"].add(Item(trigger, argument.bounds, argument.role, event.type))
                    items["role_by_type"].add(Item(argument.bounds, label=argument.role, type=event.type))
    for relation in document.relations:
        item = _relation_item(document, relation)
        items["relation"].add(item)
        if relation.type == "Causal":
            items["causal"].add(Item(item.span, item.other))
    return items


def _relation_item(document: Document, relation: Relation) -> Item:
    ends = [document.events[end].trigger.bounds for end in (relation.source, relation.target)]
    source, target = sorted(ends) if relation.type in SYMMETRIC_RELATIONS else ends
    return Item(source, target, relation.type)


def scored_items(document: Document) -> Iterator[tuple[str, Item, float | None]]:
    """Each trigger, role and relation, with its row and its score."""
    for event in document.events:
        yield "trigger", Item(event.trigger.bounds), event.score
        for argument in event.arguments:
            yield "role", Item(event.trigger.bounds, argument.bounds, argument.role), argument.score
    for relation in document.relations:
        yield "relation", _relation_item(document, relation), relation.score


def _whole_events(document: Document, shared: set[Item], untyped: set[Bounds]) -> set[Item]:
    items = set()
    for event in document.events:
        trigger = event.trigger.bounds
        asked_for = (each for each in event.arguments if Item(trigger, each.bounds, each.role) not in shared)
        kind = "" if trigger in untyped else event.type or ""
        items.add(Item(trigger, type=kind, arguments=frozenset((each.bounds, each.role) for each in asked_for)))
    return items


def compare(gold_document: Document, predicted_document: Document) -> dict[str, Comparison]:
    gold, predicted = _items(gold_document, is_gold=True), _items(predicted_document, is_gold=False)
    # Right but not asked for, so neither credited nor penalised: a shared argument, and a type where gold has none.
    shared = gold["role_with_shared"] - gold["role"]
    untyped = {item.span for item in gold["trigger"]} - {item.span for item in gold["type"]}
    predicted["role"] -= shared
    predicted["argument"] -= {Item(item.span, item.other) for item in shared} - gold["argument"]
    predicted["type"] = {item for item in predicted["type"] if item.span not in untyped}
    predicted["typed_role"] = {
        item for item in predicted["typed_role"] if item.span not in untyped and Item(*item[:3]) not in shared
    }
    # Keyed by the event's type instead of its trigger, as CasEE scores FewFC.
    predicted["role_by_type"] = {
        Item(item.other, (), item.label, item.type) for item in predicted["typed_role"] if item.other
    }
    gold["whole_event"] = _whole_events(gold_document, shared, untyped)
    predicted["whole_event"] = _whole_events(predicted_document, shared, untyped)
    return {row: Comparison(gold[row], predicted[row]) for row in ROWS}
