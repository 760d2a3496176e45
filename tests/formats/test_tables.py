import csv
import io
from datetime import datetime

import pytest
from openpyxl import Workbook

from eventx_jax import Document, EventXError, read
from eventx_jax.formats.event_rows import csv_lines
from tests.samples import event, rich_documents

ROWS = [
    ["ID", "正文", "date", "events"],
    ["007", '他说"起火",\n快跑;快', "2024-01-02", "x"],
    ["008", "客车侧翻", "", ""],
]
EXPECTED = [
    Document(id="007", text=ROWS[1][1], fields={"date": "2024-01-02", "events_1": "x"}),
    Document(id="008", text="客车侧翻", fields={"date": "", "events_1": ""}),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("above", [[], [["一月新闻, 汇总"], []]])
def test_tables_as_people_save_them(tmp_path, encoding, delimiter, above):
    with (tmp_path / "a.csv").open("w", encoding=encoding, newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([*above, *ROWS, [], [""] * 4])
    assert list(read(tmp_path, labelled=False)) == EXPECTED


def test_a_workbook_with_dates_and_a_sheet_of_notes(tmp_path, caplog):
    book = Workbook()
    book.active.append(["说明"])
    sheet = book.create_sheet("news")
    for row in (["一月新闻"], ROWS[0], [*ROWS[1][:2], datetime(2024, 1, 2), "x"], [], ROWS[2][:2]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "~$a.xlsx").write_bytes(b"lock")
    assert list(read(tmp_path, labelled=False)) == EXPECTED
    assert "have no text column: 1" in caplog.text


def test_the_text_column_is_chosen_by_name(tmp_path):
    (tmp_path / "a.tsv").write_text("text\tStory \n甲\t乙,丙\n", encoding="utf-8")
    (document,) = read(tmp_path / "a.tsv", labelled=False, text_column="story")
    assert (document.id, document.text, document.fields) == (f"{tmp_path / 'a.tsv'}, line 2", "乙,丙", {"text_1": "甲"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "title,story\na,b", r"--text-column.*\['title', 'story'\]"),
        ("a.csv", "id,text\n1,a\n2,b,c", "line 3: has 3 cells under 2 columns"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "lines 2 to 3: unexpected end"),
        ("a.csv", "id, text\n1, a\n2", "line 3: .*its text is missing"),
        ("a.xlsx", "not a zip", "not a readable .xlsx"),
        ("a.xls", "", "save it as .xlsx or CSV"),
    ],
)
def test_a_bad_table_is_explained(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(EventXError, match=message):
        list(read(tmp_path / name, labelled=False))


def rows_of(documents):
    written = b"".join(csv_lines(documents))
    assert written.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(written.decode("utf-8-sig"), newline="")))


def test_each_event_is_a_row_with_a_column_for_each_role():
    fire, injury, calm = rows_of(rich_documents()[1:3])
    assert (fire["trigger"], fire["place"], fire["Causal"], fire["context"]) == (
        "起火",
        "城东",
        "受伤 (1)",
        "城东仓库起火。",
    )
    assert (injury["victim"], injury["negated"], calm["negated"], calm["id"]) == ("两人", "false", "true", "2")


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1", " =1", "＝1"])
def test_no_cell_becomes_a_formula(text):
    fields = {text: text, "change": -3, "type": "mine", "long": "长" * 40_000}
    (row,) = rows_of([Document(id=text, text=text, events=[event(text, text, text, [("who", text)])], fields=fields)])
    assert [row[name] for name in ("id", "trigger", "type", "who", f"'{text}")] == [f"'{text}"] * 5
    assert (row["context"][0], row["change"], row["type_1"]) == ("'", "-3", "mine")
    assert len(row["long"]) < 32_767
