"""Tables in Markdown, as the docs hold them."""

from collections.abc import Iterable, Sequence

from eventx_jax.scoring.scores import Counts


def markdown(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |\n" for cells in (headers, *rows)]
    return lines[0] + "|---" * len(headers) + "|\n" + "".join(lines[1:])


def rates(counts: Counts) -> list[str]:
    return [f"{rate:.1f}" for rate in (counts.precision, counts.recall, counts.f1)]
