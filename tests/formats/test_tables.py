import csv
import io
from datetime import datetime

import pytest
import xlwt
from openpyxl import Workbook, load_workbook

from eventx_jax import Document, EventXError, read
from eventx_jax.formats.catalogue import WRITABLE
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION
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
        ("a.ods", "", "save it as .xlsx or CSV"),
        ("a.xls", "<html><table></table></html>", "web page under a workbook's name"),
        ("a.csv", "序号,栏目,报道\n1,快讯,仓库起火。\n2,正文,客车侧翻。\n3,快讯,爆炸。", r"row 3 has '正文'.*'栏目'"),
        ("a.csv", "kind,story\nbody,A bus overturned\nlead,A fire", r"row 2 has 'body'.*'kind'"),
        ("a.csv", "id,text,date\n1,昨晚仓库起火,2人受伤,", "line 2: has 4 cells under 3 columns"),
        ("a.csv", "id,text,source\n1,A fire,two hurt,\n2,A crash,AP", "line 2: has 4 cells under 3 columns"),
        ("a.csv", "text\n" + "a" * 20_000_001, "line 2: the text has more than 20,000,000 characters"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_table_is_explained(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(EventXError, match=message):
        list(read(tmp_path / name, labelled=False))


def rows_of(documents, notes=None):
    written = b"".join(WRITABLE["csv"].write(documents, notes or Notes()))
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


def texts(path):
    return [each.text for each in read(path, labelled=False)]


@pytest.mark.parametrize(
    "table",
    [
        "标题,某市突发事件汇总\n内容,2024年1月\n\nid,正文\n1,起火\n2,侧翻",
        "Content,January's incidents\n\nid,title,body\n1,,起火\n2,,侧翻",
        "编号,栏目,正文\n1,内容,起火\n2,正文,侧翻",
        "id,text,2023,2024\n1,起火,5,6\n2,侧翻,7,8",
        "id,text,date\n1,起火,2024-01-02,\n2,侧翻,,",
        "sep=;\nid;text\n1;起火\n2;侧翻",
    ],
)
def test_the_real_header_is_found(tmp_path, table):
    (tmp_path / "a.csv").write_text(table, encoding="utf-8")
    assert texts(tmp_path) == ["起火", "侧翻"]


@pytest.mark.parametrize("name", ["a.txt", "a.xls", "a"])
def test_excels_unicode_text_is_a_table_under_any_name(tmp_path, name):
    table = "id\t正文\t日期\r\n001\t仓库起火。\t2024/1/2\r\n002\t侧翻。\t\r\n"
    (tmp_path / name).write_bytes(table.encode("utf-16"))
    assert texts(tmp_path / name) == ["仓库起火。", "侧翻。"]


def test_prose_with_commas_is_no_table(tmp_path):
    (tmp_path / "a.txt").write_text(prose := "A fire broke out, text messages said.\nTwo died, police said.\n")
    assert texts(tmp_path) == [prose]


def test_a_header_of_two_rows(tmp_path):
    book = Workbook()
    for row in (["id", "内容"], [None, "标题", "正文"], [1, "快讯", "仓库起火。"]):
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    book.save(tmp_path / "a.xlsx")
    assert list(read(tmp_path, labelled=False)) == [Document(id=1, text="仓库起火。", fields={"标题": "快讯"})]


SHOWN = [
    Document(id="0007", text="起\r\n火", fields={"日期": "2024-01-02"}),
    Document(id=8, text="侧翻", fields={"日期": "2024-01-02"}),
]


def test_xlsx_cells_are_what_excel_shows(tmp_path):
    book = Workbook()
    rows = [["id", "日期", "正文"], [7, datetime(2024, 1, 2), "起_x000D_\n火"], [8, None, "侧翻"]]
    for row in (*rows, [9, None, '=C2&"续"'], [10, None, "#REF!"]):
        book.active.append(row)
    book.active["A2"].number_format = "0000"
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "a.xlsx")
    reader = Reader(FOR_EXTRACTION, Notes(keep_going=True))
    assert [each.document for each in reader.records(tmp_path)] == SHOWN
    unsaved, error = reader.notes.bad
    assert "row 4: its text is a formula with no saved value" in unsaved
    assert "row 5: its text is the error #REF!" in error


def test_xls_cells_are_what_excel_shows(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("news")
    for column, cells in ((0, ["id", None, 8]), (1, ["日期"]), (2, ["正文", "起\r\n火", "侧翻"])):
        for row, cell in enumerate(cells):
            if cell:
                sheet.write(row, column, cell)
    sheet.write(1, 0, 7, xlwt.easyxf(num_format_str="0000"))
    sheet.write_merge(1, 2, 1, 1, datetime(2024, 1, 2), xlwt.easyxf(num_format_str="yyyy-mm-dd"))
    book.save(tmp_path / "a.xls")
    assert list(read(tmp_path, labelled=False)) == SHOWN


def test_texts_without_a_row_and_cut_cells_are_counted():
    notes, long = Notes(), rich_documents()[2]
    long.fields = {"body": "🔥" * 20_000}
    (row,) = rows_of([long, Document(id="quiet", text="天气很好")], notes)
    assert len(row["body"].encode("utf-16-le")) // 2 < 32_767
    assert notes.lines() == [
        "Not kept: the ends of cells over 32,000 characters long: 1, in document 1",
        "Not kept: texts with no events, which have no row: 1, in document quiet",
    ]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("It rained. Police said Mr. Lee died on Monday. He was 50.", "Police said Mr. Lee died on Monday."),
        ("Crash In Town\n\nA man died\nin the crash. Then it rained.", "A man died in the crash."),
    ],
)
def test_the_context_is_the_triggers_sentence(text, sentence):
    assert rows_of([Document(text=text, events=[event(text, "died")])])[0]["context"] == sentence


def workbook_of(documents):
    return load_workbook(io.BytesIO(b"".join(WRITABLE["xlsx"].write(documents, Notes()))))


def test_a_workbook_has_true_numbers_and_dates_a_frozen_header_and_no_formula():
    document = rich_documents()[1]
    document.id, document.events[0].score = "007", 0.5
    document.events[0].arguments[0].value = {"from": "2024-01-01T18:00:00", "to": "2024-01-01T23:59:59"}
    hostile = {"formula": "=1+1", "array": "{=1+1}", "link": "http://a.example/", "rich": "<r><t>a</t></r>"}
    document.fields = {"日期": "2024/1/2", "post": 12345678901234567890, **hostile}
    sheet = workbook_of([document]).active
    row = dict(zip(next(sheet.values), list(sheet.rows)[1], strict=True))
    expected = {"id": "007", "score": 0.5, "start": 4, "negated": False, "post": "12345678901234567890"}
    expected |= {"日期": datetime(2024, 1, 2), "time_from": datetime(2024, 1, 1, 18), **hostile}
    assert {name: row[name].value for name in expected} == expected
    assert {(row[name].data_type, row[name].hyperlink) for name in hostile} == {("s", None)}
    assert sheet.freeze_panes == "A2"


def test_rows_beyond_a_sheets_limit_go_on_in_another(monkeypatch):
    monkeypatch.setattr("eventx_jax.formats.tables.xlsx_output.SHEET_ROWS", 4)
    assert [sheet.max_row for sheet in workbook_of(rich_documents())] == [4, 4, 2]


def test_a_name_may_carry_a_remark(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("序号,*正文（必填）,发布时间(北京)\n1,起火,2024-01-02", encoding="utf-8")
    (tmp_path / "b.csv").write_text("正文(字数),内容\n2,侧翻", encoding="utf-8")
    assert texts(tmp_path) == ["起火", "侧翻"]
    assert "the date is in '发布时间(北京)'" in caplog.text


def test_rows_cut_by_an_unquoted_line_break_are_named(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("id,text,source\n1,起火\n两人受伤,日报\n2,侧翻,日报", encoding="utf-8")
    texts(tmp_path)
    assert f"needs quotes round it): 2, in {tmp_path / 'a.csv'}, line 2" in caplog.text


@pytest.mark.parametrize("written", ["2024-01-02至2024-01-05", "2024-01-02T20:00:00-05:00", "2024年1月2日下午", 45293])
def test_a_workbook_keeps_what_a_true_date_would_lose(written):
    document = rich_documents()[1]
    document.fields = {"time": written}
    assert list(workbook_of([document]).active.values)[1][-1] == written
