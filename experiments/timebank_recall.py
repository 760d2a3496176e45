"""How many of TimeBank's events the shipped English model finds: python -m experiments.timebank_recall

It is a check against people's labels. The model was never trained or tuned on them.
"""

from collections.abc import Sequence

import numpy as np

import eventx_jax as ex
from benchmarks.tables import markdown
from eventx_jax.config import NounSettings

from .noun_folds import Nouns, marked_hits


def precision(gold: Sequence[ex.Document], predicted: Sequence[ex.Document]) -> list[bool]:
    """For each predicted trigger, whether it overlaps an event of any class."""
    return [
        any(each.trigger.start < one.trigger.end and one.trigger.start < each.trigger.end for one in own.events)
        for own, found in zip(gold, predicted, strict=True)
        for each in found.events
    ]


def main() -> None:
    nouns = Nouns(NounSettings().depth)
    models = {
        "Shipped": list(ex.load().pipe(nouns.documents)),
        "`timebank_nouns`, by five folds": nouns.predictions(nouns.cross_validate(NounSettings()).found),
    }
    rows = []
    for name, found in models.items():
        columns = marked_hits(found, "pos", "NOUN"), marked_hits(found, "class", "OCCURRENCE")
        rows.append(
            [
                name,
                *(
                    f"{100 * np.mean(each):.1f} of {len(each):,}"
                    for each in (*columns, precision(nouns.documents, found))
                ),
            ]
        )
    print(markdown(["Model", "Recall of NOUN", "Recall of OCCURRENCE", "Precision"], rows))


if __name__ == "__main__":
    main()
