"""The pages of documents, of predictions beside their gold, and of the server."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from eventx_jax.document import Document
from eventx_jax.render.verdicts import verdicts
from eventx_jax.scoring.confusion import confusions
from eventx_jax.scoring.items import ROWS
from eventx_jax.scoring.report import ALWAYS_SCORED
from eventx_jax.viewer.shell import html_page, shown


def page(documents: Iterable[Document]) -> Iterator[bytes]:
    return html_page((shown(document.to_dict()) for document in documents), mode="page")


def server_page() -> bytes:
    return b"".join(html_page([], mode="server"))


def comparison_page(
    pairs: Sequence[tuple[Document, Document]], report: Mapping[str, Any], name: str
) -> Iterator[bytes]:
    scored = {*ALWAYS_SCORED, *(key for _, each in pairs for event in each.events for key in event.attributes)}

    def items() -> Iterator[dict[str, Any]]:
        for gold, predicted in pairs:
            of_gold, of_predicted = verdicts(gold, predicted, scored)
            answer = shown(gold.to_dict()) | {"verdicts": of_gold}
            del answer["text"]  # the prediction has the same
            yield shown(predicted.to_dict()) | {"verdicts": of_predicted, "gold": answer}

    matrices = {
        row: [[*labels, count] for labels, count in counts.items()]
        for row, counts in confusions(pairs).items()
        if any(predicted for _, predicted in counts)
    }
    scores = {row: report[row] for row in ROWS if row in report}
    return html_page(items(), mode="comparison", name=name, scores=scores, matrices=matrices)
