import csv
import io
import json
from datetime import datetime

import pytest
from openpyxl import load_workbook
from rich.cells import cell_len

from eventx_jax.formats.catalogue import FOR_ROWS
from eventx_jax.formats.notes import Notes
from eventx_jax.merging.rows import Row, RowSource
from eventx_jax.render.incidents import incident_html


def source(**values):
    return dict.fromkeys(RowSource.__annotations__) | {"id": "a", "sentence": "仓库起火。"} | values


def row(**values):
    return dict.fromkeys(Row.__annotations__) | {"id": "x", "kind": "fire", "sources": [source()]} | values


def written(form, rows, notes=None):
    return b"".join(FOR_ROWS[form](rows, notes or Notes()))


def csv_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def sheet_rows(data, title):
    names, *rows = load_workbook(io.BytesIO(data))[title].rows
    return [{name.value: cell for name, cell in zip(names, cells, strict=True)} for cells in rows]


def test_the_table_fits_80_columns_and_tells_unknown_from_none_and_at_least(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    long = row(date="2024-03-12", kind="earthquake", place="\x1b[2J" + "很远的地方" * 20, cause="原因" * 60, dead=69227)
    short = row(province="北京", city="北京", county="丰台", dead=0, injured=12, injured_at_least=True)
    lines = written("table", [long, short | {"sources": [source(id=each) for each in range(5)]}]).decode().splitlines()
    first, second = (line for line in lines if "earthquake" in line or "fire" in line)
    assert cell_len(lines[0]) == cell_len(first) == cell_len(second) == max(map(cell_len, lines)) == 80
    assert second.split() == ["?", "fire", "北京", "丰台", "0", "12+", "?"]
    assert ("\x1b" in first, "".join(lines).count("原"), lines[-3].strip()) == (False, 60, "from: 0; 1; 2; and 2 more")


def test_a_workbook_has_true_values_no_formulas_and_a_sheet_of_sources():
    sources = [source(id="=A1", date="2024-03-14", dead=4, sentence="=1+1\ud83d"), source(id=7)]
    rows = [row(date="2024-03-12", dead=0, latitude=23.02, cause="=1+1", sources=sources), row(date="2024-11")]
    data = written("xlsx", [*rows, row(date="--11-12", place="火" * 40_000)], notes := Notes())
    first, second, third = sheet_rows(data, "incidents")
    expected = {"date": datetime(2024, 3, 12), "dead": 0, "injured": None, "latitude": 23.02, "reports": 2}
    assert {name: first[name].value for name in expected} == expected
    assert (second["date"].value, third["date"].value, len(third["place"].value)) == ("2024-11", "--11-12", 32_001)
    assert "the ends of cells" in notes.lines()[0]
    latest, earlier, *_ = sheet_rows(data, "sources")
    assert [latest[name].value for name in ("incident", "id", "dead")] + [earlier["id"].value] == ["x", "=A1", 4, 7]
    assert {cell.data_type for cell in (first["cause"], latest["id"], latest["sentence"])} == {"s"}


def test_csv_keeps_whole_sources_and_counts_those_that_have_no_room():
    sources = [source(id=number, sentence="🔥" * 100) for number in range(200)]
    rows = [row(dead=0, longitude=-70.5, cause="=1+1"), row(id="large", sources=sources)]
    small, large = csv_rows(written("csv", rows, notes := Notes()))
    assert [small[name] for name in ("dead", "injured", "longitude", "cause")] == ["0", "", "-70.5", "'=1+1"]
    assert json.loads(small["sources"]) == [source()]
    kept = json.loads(large["sources"])
    assert (kept, large["reports"]) == (sources[: len(kept)], "200")
    assert 60_000 < len(large["sources"].encode("utf-16-le")) <= 64_000
    assert notes.lines()[0].endswith(f": {200 - len(kept)}, in incident large")


def test_geojson_has_longitude_first_and_keeps_a_row_with_no_place():
    rows = [row(latitude=0.0, longitude=-70.5, dead=0, place="𠮷田\ud83d"), row(id="nowhere")]
    placed, unplaced = json.loads(written("geojson", rows))["features"]
    assert (placed["geometry"], unplaced["geometry"]) == ({"type": "Point", "coordinates": [-70.5, 0.0]}, None)
    assert (placed["type"], unplaced["id"], placed["properties"]) == ("Feature", "nowhere", rows[0] | {"reports": 1})


@pytest.mark.parametrize(
    ("form", "is_empty"),
    [
        ("table", lambda data: data == b"No incidents were found.\n"),
        ("jsonl", lambda data: data == b""),
        ("json", lambda data: json.loads(data) == []),
        ("geojson", lambda data: json.loads(data) == {"type": "FeatureCollection", "features": []}),
        ("csv", lambda data: b'"kind"' in data and csv_rows(data) == []),
        ("xlsx", lambda data: sheet_rows(data, "incidents") == sheet_rows(data, "sources") == []),
    ],
)
def test_no_incidents_is_a_valid_file(form, is_empty):
    assert is_empty(written(form, []))


def test_a_notebook_gets_text_as_text_and_not_every_row():
    text = "<script>\ud83d"
    page = incident_html([row(kind=text, place=text, cause=text, sources=[source(id=text, sentence=text)])] * 101)
    assert (b"<script>" in page.encode(), page.count("&lt;script&gt;"), "101 incidents" in page) == (False, 500, True)
