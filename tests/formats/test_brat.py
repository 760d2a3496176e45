import pytest

from eventx_jax import Document, EventXError, Relation, read
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.writing import write
from tests.samples import gist

TEXT = "Title\nIL-2 turns the gene off and blocks it"
ANNOTATIONS = """T1\tProtein 6 10\tIL-2
T2\tGene 21 25\tgene
T3\tSilencing 11 16;26 29\tturns off
T4\tBlock 34 40\tblocks
T5\tGene 41 43\tit
E1\tSilencing:T3 Theme:T1 Theme2:T2

E2\tBlock:T4 Cause:E1
M1\tNegation E2
A2\tSpeculation E1
*\tEquiv T2 T5
"""


def saved(tmp_path, annotations=ANNOTATIONS, encoding="utf-8", line_end="\n"):
    for name, content in (("a.txt", TEXT), ("a.ann", annotations)):
        (tmp_path / name).write_bytes(content.replace("\n", line_end).encode(encoding))
    return list(read(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_discontinuous_spans_and_events_as_arguments(tmp_path, caplog, encoding, line_end):
    (document,) = saved(tmp_path, encoding=encoding, line_end=line_end)
    document.check()
    assert gist(document) == [("turns the gene off", [("Theme", "IL-2"), ("Theme", "gene")]), ("blocks", [])]
    assert [(each.type, each.negated) for each in document.events] == [("Silencing", False), ("Block", True)]
    assert [each.attributes for each in document.events] == [{"Speculation": True}, {"negated": True}]
    assert document.relations == [Relation("Cause", 1, 0)]
    for lost in ("equivalences: 1", "from first to last: 1", "no event's argument: 1"):
        assert lost in caplog.text


@pytest.mark.parametrize(
    ("annotations", "message"),
    [
        ("T1\tProtein 5 9\tIL-2", "line 1 says 'IL-2', but the text"),
        ("T1\tX 6 10\tIL-2\nE1\tX:T1 Theme:T9", "line 2 names T9"),
        ("T1\tProtein six ten", "line 1 is not in brat's"),
    ],
)
def test_a_bad_line_is_named(tmp_path, annotations, message):
    with pytest.raises(EventXError, match=r"a\.ann: " + message):
        saved(tmp_path, annotations)


def test_no_id_leaves_the_folder_or_overwrites_another(tmp_path):
    names = ["../up", "A", "a", "a", "a~2", ".hidden", "长" * 300, "", None]
    write([Document(id=name, text=str(number)) for number, name in enumerate(names)], "brat", tmp_path / "out", Notes())
    assert list(tmp_path.iterdir()) == [tmp_path / "out"]
    assert sorted(each.text for each in read(tmp_path / "out")) == list("012345678")
