"""Merged incidents as a table, for a terminal or a notebook."""

import html
import shutil
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from eventx_jax.incident import TOLLS
from eventx_jax.render.terminal import plain

NONE_FOUND = "No incidents were found."
UNKNOWN = "?"
LEGEND = f"{UNKNOWN} is unknown, and 12+ is at least 12."
HEADERS = ("date", "kind", "where", *TOLLS)
GAP = "  "
NARROWEST_PLACE = 12  # columns
MOST_NAMED = 3  # of a row's sources, on a terminal
MOST_DRAWN, MOST_QUOTED = 100, 10  # rows, and the sources of each, in a notebook

AnyRow = Mapping[str, Any]


def _toll(row: AnyRow, name: str) -> str:
    if row[name] is None:
        return UNKNOWN
    return f"{row[name]:,}+" if row[f"{name}_at_least"] else f"{row[name]:,}"


def _where(row: AnyRow) -> str:
    divisions = dict.fromkeys(
        row[name] for name in ("province", "city", "county") if row[name]
    )  # 北京 is the first two
    return " ".join(divisions or filter(None, (row["country"], row["place"]))) or UNKNOWN


def _cells(row: AnyRow) -> list[str]:
    return [row["date"] or UNKNOWN, row["kind"], _where(row), *(_toll(row, name) for name in TOLLS)]


def _footer(count: int) -> str:
    return f"{count:,} incident{'' if count == 1 else 's'}. {LEGEND}"


def incident_table(rows: Sequence[AnyRow]) -> Iterator[str]:
    """Its lines. What would make a row too wide for 80 columns goes under it."""
    from rich.cells import cell_len, chop_cells

    if not rows:
        yield NONE_FOUND
        return
    screen, place = shutil.get_terminal_size().columns, HEADERS.index("where")
    table = [[plain(cell) for cell in _cells(row)] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(HEADERS, *table, strict=True)]
    whole = sum(widths) + len(GAP) * (len(widths) - 1)
    widths[place] = min(widths[place], max(widths[place] + screen - whole, NARROWEST_PLACE))
    indent = " " * widths[0] + GAP
    room = max(screen - len(indent), NARROWEST_PLACE)

    yield (header := _line(HEADERS, widths))
    yield "─" * len(header)
    for row, cells in zip(rows, table, strict=True):
        yield _line(cells, widths)
        for detail in _details(row, room):
            yield from (indent + piece for piece in chop_cells(plain(detail), room))
    yield ""
    yield _footer(len(rows))


def _line(cells: Sequence[str], widths: Sequence[int]) -> str:
    from rich.cells import cell_len, set_cell_size

    fitted = []
    for header, cell, width in zip(HEADERS, cells, widths, strict=True):
        if header in TOLLS:
            fitted.append(cell.rjust(width))
        elif cell_len(cell) > width:
            fitted.append(set_cell_size(cell, width - 1) + "…")
        else:
            fitted.append(set_cell_size(cell, width))
    return GAP.join(fitted)


def _details(row: AnyRow, room: int) -> Iterator[str]:
    from rich.cells import cell_len

    yield from (f"{name}: {row[name]}" for name in ("magnitude", "cause") if row[name])
    ids = list(dict.fromkeys(str(source["id"]) for source in row["sources"]))
    if len(ids) > MOST_NAMED:
        ids[MOST_NAMED:] = [f"and {len(ids) - MOST_NAMED:,} more"]
    if cell_len(together := f"from: {'; '.join(ids)}") <= room:
        yield together
    else:  # an id that is broken across lines could not be copied
        yield f"from: {ids[0]}"
        yield from (f"      {each}" for each in ids[1:])


def incident_html(rows: Sequence[AnyRow]) -> str:
    if not rows:
        return f"<p>{NONE_FOUND}</p>"
    head = "".join(f"<th>{name}</th>" for name in (*HEADERS, "magnitude", "cause", "sources"))
    body = "".join(map(_html_row, rows[:MOST_DRAWN]))
    cut = f" The first {MOST_DRAWN} are shown." if len(rows) > MOST_DRAWN else ""
    # Without those classes, a notebook would set what lies between two dollar signs as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        f"<p>{_footer(len(rows))}{cut}</p></div>"
    )


def _html_row(row: AnyRow) -> str:
    cells = "".join(f"<td>{_escaped(each)}</td>" for each in (*_cells(row), row["magnitude"] or "", row["cause"] or ""))
    sources = row["sources"]
    quoted = [f"<b>{_escaped(each['id'])}</b> {_escaped(each['sentence'])}" for each in sources[:MOST_QUOTED]]
    if len(sources) > MOST_QUOTED:
        quoted.append(f"and {len(sources) - MOST_QUOTED:,} more")
    return f"<tr>{cells}<td><details><summary>{len(sources):,}</summary>{'<br>'.join(quoted)}</details></td></tr>"


def _escaped(value: object) -> str:
    # Half an emoji cannot be sent to a notebook.
    return html.escape(plain(str(value))).encode("utf-8", "backslashreplace").decode()
