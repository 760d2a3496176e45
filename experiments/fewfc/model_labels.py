"""Label FewFC texts from its schema alone, with a language model that is reached through files.

python -m experiments.fewfc.model_labels prompts FOLDER    writes the requests' messages
python -m experiments.fewfc.model_labels replay FOLDER     places the answers in FOLDER/answers*.jsonl

A line of answers is {"number": the request's, "answer": what the model said}. The labels are kept without their texts.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from eventx_jax.document import Argument, Document, Event, Span
from eventx_jax.labelling.answers import parse_answer
from eventx_jax.labelling.placing import place
from eventx_jax.labelling.prompt import Prompt
from eventx_jax.labelling.schema import read_schema
from recipes.common import records

from .texts import drawn, fewfc

SCHEMA = Path(__file__).with_name("schema.toml")
LABELS = Path(__file__).with_name("model_labels.jsonl")
TEXTS, DRAW = 300, 100


def write_prompts(folder: Path) -> None:
    prompt = Prompt(read_schema(SCHEMA))
    requests = [prompt.messages(each.text) for each in drawn(TEXTS, DRAW)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "system.txt").write_text(requests[0][0]["content"], encoding="utf-8")
    lines = (f"{number}\t{messages[-1]['content']}\n" for number, messages in enumerate(requests))
    (folder / "users.tsv").write_text("".join(lines), encoding="utf-8")


def replay(folder: Path) -> None:
    schema, lines, losses = read_schema(SCHEMA), [], 0
    answers = {each["number"]: each["answer"] for path in folder.glob("answers*.jsonl") for each in records(path)}
    for number, document in enumerate(drawn(TEXTS, DRAW)):
        placed = place(parse_answer(json.dumps(answers[number])).events, document.text, schema)
        losses += len(placed.losses)
        events = [
            [event.type, *event.trigger.bounds, [[each.role, *each.bounds] for each in event.arguments]]
            for event in placed.events
        ]
        lines.append(json.dumps({"id": document.id, "events": events}, ensure_ascii=False) + "\n")
    LABELS.write_text("".join(lines), encoding="utf-8")
    print(f"Labelled {len(lines)} texts; {losses} quotes or names were left out")


def model_labelled() -> Iterator[Document]:
    documents = {each.id: each for each in fewfc().train}
    for labels in records(LABELS):
        text = documents[labels["id"]].text
        events = [
            Event(
                trigger=Span(start, end, text[start:end]),
                type=kind,
                arguments=[Argument(first, last, text[first:last], role) for role, first, last in arguments],
            )
            for kind, start, end, arguments in labels["events"]
        ]
        yield replace(documents[labels["id"]], events=events)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=("prompts", "replay"))
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    (write_prompts if options.step == "prompts" else replay)(options.folder)


if __name__ == "__main__":
    main()
