import pytest
from msgspec.structs import replace

from eventx_jax import EventXError, Relation, read
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from tests.samples import gist

REPORT = """<?xml version="1.0" encoding="{}"?>
<Body><Title>题</Title><ReportTime>2008年5月12日17:14 来源：某网</ReportTime><Content>
  <Paragraph><Sentence>
    <Event eid="e1"> <Title tid="t1">昨晚</Title> ， <Obeject sID="s1-3">仓库</Obeject>
    <Denoter tpye="emergency">起火</Denoter> </Event> ，
    <Event eid="e2"><Denoter type="thoughtevent">倒塌</Denoter></Event>。
  </Sentence></Paragraph> 另讯
  <Paragraph><Event eid="e3" polarity="negative">无<participant>人</participant>
    <Denoter type="stateChange">受伤</Denoter></Event></Paragraph>
</Content>
<eRelation relType="Causal" effect_eid="e1-9" cause_eid="e1"/>
<eRelation relType="Thoughtcontent6" thoughtevent_eid="e2-" thoughtcontent_eids="e3,e7"/>
</Body>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_reads_a_report_with_slips(tmp_path, encoding):
    (tmp_path / "报告.xml").write_bytes(REPORT.format(encoding).encode(encoding))
    (document,) = read(tmp_path)
    assert (document.id, document.text) == ("报告", "昨晚，仓库起火，倒塌。另讯\n无人受伤")
    assert document.fields == {"title": "题", "date": "2008-05-12T17:14:00"}
    assert gist(document) == [
        ("起火", [("Time", "昨晚"), ("Object", "仓库")]),
        ("倒塌", [("Object", "仓库")]),
        ("受伤", [("Object", "仓库"), ("Participant", "人")]),
    ]
    assert [each.shared for each in document.events[2].arguments] == [True, False]
    assert [(each.type, each.negated) for each in document.events] == [
        ("emergency", False),
        (None, False),
        ("stateChange", True),
    ]
    assert document.relations == [Relation("Causal", 0, 1), Relation("Causal", 0, 2), Relation("Thoughtcontent", 1, 2)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<Body>", "broken XML"),
        ("<report/>", "no <Content>"),
        ('<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>', "entity"),
        ('<!DOCTYPE TimeML [<!ENTITY x SYSTEM "a.xml">]><TimeML>&x;</TimeML>', "entity"),
        ("<TimeML>" + "<s>" * 5000 + "</s>" * 5000 + "</TimeML>", "recursion"),
    ],
    ids=range(5),
)
def test_other_xml_is_refused(tmp_path, content, message):
    (tmp_path / "a.xml").write_text(content)
    with pytest.raises(EventXError, match=rf"a\.xml: .*{message}"):
        list(read(tmp_path))


def test_the_corpus_reads_and_splits_as_the_gold(data):
    for name, documents in zip(("train", "dev", "test"), load_splits(DataSettings(corpus="cec"))[:3], strict=True):
        assert all("date" in each.fields for each in documents[:10])
        assert [replace(each, fields={}) for each in documents] == list(read(data / "cec-gold" / f"{name}.jsonl"))
