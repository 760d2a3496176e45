"""From quoted events to events at true offsets. What is not in the text, or not in the schema, is left out."""

from collections.abc import Iterable
from typing import NamedTuple

from eventx_jax.document import Argument, Event, Span
from eventx_jax.labelling.answers import QuotedEvent
from eventx_jax.labelling.occurrences import Occurrences
from eventx_jax.labelling.schema import LabelSchema


class Loss(NamedTuple):
    kind: str
    words: str  # the name or quote at fault


class Placed(NamedTuple):
    events: list[Event]
    losses: list[Loss]
    guesses: list[str]  # repeated triggers, of which nothing showed which occurrence was meant


def place(quoted: Iterable[QuotedEvent], text: str, schema: LabelSchema, offset: int = 0) -> Placed:
    """`text` is what the model was shown, and starts at `offset` in its document."""
    placer = _Placer(text, schema)
    for each in quoted:
        placer.add(each)
    for event in placer.events:
        event.trigger = Span(event.trigger.start + offset, event.trigger.end + offset, event.trigger.text)
        for argument in event.arguments:
            argument.start += offset
            argument.end += offset
    return Placed(sorted(placer.events, key=lambda event: event.trigger.bounds), placer.losses, placer.guesses)


class _Placer:
    def __init__(self, text: str, schema: LabelSchema) -> None:
        self.occurrences, self.schema = Occurrences(text), schema
        self.events: list[Event] = []
        self.losses: list[Loss] = []
        self.guesses: list[str] = []

    def add(self, quoted: QuotedEvent) -> None:
        if quoted.type not in self.schema.types:
            self.losses.append(Loss("events of a type that is not in the schema", quoted.type))
            return
        if not (triggers := self.occurrences.of(quoted.trigger)):
            self.losses.append(Loss("events whose trigger is not in the text", quoted.trigger.text))
            return
        candidates = self._argument_candidates(quoted)
        trigger = self._choose_trigger(triggers, quoted.type, [spans for _, spans in candidates])
        event = Event(trigger=trigger, type=quoted.type, arguments=self._arguments(candidates, trigger))
        self._set_attributes(event, quoted)
        if event not in self.events:
            self.events.append(event)

    def _argument_candidates(self, quoted: QuotedEvent) -> list[tuple[str, list[Span]]]:
        candidates, roles = [], self.schema.roles_of(quoted.type)
        for argument in quoted.arguments:
            if argument.role not in roles:
                self.losses.append(Loss("arguments in a role that their event's type does not have", argument.role))
            elif spans := self.occurrences.of(argument):
                candidates.append((argument.role, spans))
            else:
                self.losses.append(Loss("arguments that are not in the text", argument.text))
        return candidates

    def _choose_trigger(self, triggers: list[Span], type_name: str, arguments: list[list[Span]]) -> Span:
        """The one nearest its arguments. Of equals, the first that has no event of this type yet."""

        def spread(trigger: Span) -> tuple[int, int]:
            nearest = (self.occurrences.nearest(spans, trigger) for spans in arguments)
            distances = [self.occurrences.distance(trigger, span) for span in nearest]
            return sum(sentences for sentences, _ in distances), sum(characters for _, characters in distances)

        least = min(map(spread, triggers))
        best = [trigger for trigger in triggers if spread(trigger) == least]
        if len(best) > 1:
            self.guesses.append(best[0].text)
        taken = {event.trigger.bounds for event in self.events if event.type == type_name}
        return next((trigger for trigger in best if trigger.bounds not in taken), best[0])

    def _arguments(self, candidates: list[tuple[str, list[Span]]], trigger: Span) -> list[Argument]:
        chosen = {(*self.occurrences.nearest(spans, trigger).bounds, role) for role, spans in candidates}
        return [Argument(start, end, self.occurrences.text[start:end], role) for start, end, role in sorted(chosen)]

    def _set_attributes(self, event: Event, quoted: QuotedEvent) -> None:
        for name, value in quoted.attributes.items():
            if self.schema.allows(name, value):
                event.set_attribute(name, value)
            elif value is not None and value is not False:
                self.losses.append(Loss("attributes or values that are not in the schema", f"{name}: {value}"))
