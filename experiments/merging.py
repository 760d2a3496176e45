"""Score merging against the gold's `story` labels, by B-cubed: python -m experiments.merging GOLD [PREDICTED]

The gold's own incidents are merged, or else those of PREDICTED, a JSONL file of the same documents.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import eventx_jax as ex
from eventx_jax.incident import Incident, incidents_of
from eventx_jax.merging.rows import with_stories
from eventx_jax.places.incidents import with_incident_places
from eventx_jax.render.terminal import table


def paired(gold: list[Incident], found: list[Incident]) -> Iterator[tuple[Incident, Incident]]:
    """One to one, those that share the most mentions first."""
    overlaps = [
        (-sum(a.start < b.end and b.start < a.end for a in one.mentions for b in other.mentions), ours, theirs)
        for ours, one in enumerate(gold)
        for theirs, other in enumerate(found)
    ]
    taken: dict[int, int] = {}
    for overlap, ours, theirs in sorted(overlaps):
        if overlap and ours not in taken and theirs not in taken.values():
            taken[ours] = theirs
            yield gold[ours], found[theirs]


def b_cubed(stories: list[tuple[object, object]]) -> list[str]:
    both, gold, found = Counter(stories), Counter(each[0] for each in stories), Counter(each[1] for each in stories)
    precision = sum(both[each] / found[each[1]] for each in stories) / len(stories)
    recall = sum(both[each] / gold[each[0]] for each in stories) / len(stories)
    scores = precision, recall, 2 * precision * recall / (precision + recall)
    return [str(len(found)), *(f"{100 * each:.1f}" for each in scores)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("predicted", type=Path, nargs="?")
    parser.add_argument("--place", action="store_true", help="look up divisions and coordinates first, as for a model")
    options = parser.parse_args()
    gold = {document.id: incidents_of(document) for document in ex.read(options.gold)}
    documents = list(ex.read(options.predicted or options.gold))
    if options.place:
        documents = [with_incident_places(each) for each in documents]
    stories: list[tuple[object, object]] = [
        (truth.story, guess.story)
        for document in with_stories(lambda: documents)
        for truth, guess in paired(gold[document.id], incidents_of(document))
        if truth.story is not None
    ]
    if not stories:
        parser.error("no incident of the gold has a `story`")
    apart: list[tuple[object, object]] = [(truth, number) for number, (truth, _) in enumerate(stories)]
    headers = ["Merging", "Rows", "P", "R", "F1"]
    print(table(headers, [["none", *b_cubed(apart)], ["EventX", *b_cubed(stories)]], numeric=headers[1:]))
    print(f"The gold has {len({truth for truth, _ in stories})} stories for these {len(stories)} incidents")


if __name__ == "__main__":
    main()
