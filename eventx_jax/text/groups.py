"""Documents in groups of about one size of work."""

from collections.abc import Iterable, Iterator

from eventx_jax.document import Document

DOCUMENT_COST = 20  # in characters, so that empty texts fill a group too


def cost(documents: Iterable[Document]) -> int:
    return sum(DOCUMENT_COST + len(document.text) for document in documents)


def grouped(documents: Iterable[Document], characters: int) -> Iterator[list[Document]]:
    """Each group but the last has just reached that many characters."""
    group, size = [], 0
    for document in documents:
        group.append(document)
        size += cost([document])
        if size >= characters:
            yield group
            group, size = [], 0
    if group:
        yield group
