from eventx_jax import Relation, read
from tests.samples import gist

STANDARD = """<TimeML><DCT><TIMEX3 tid="t0" value="1998-08-07" functionInDocument="CREATION_TIME">x</TIMEX3></DCT>
<TEXT>AT&amp;T <EVENT eid="e1" class="REPORTING">said</EVENT> <TIMEX3 tid="t1">Friday</TIMEX3> it did not<EVENT
eid="e2" class="OCCURRENCE"> sell </EVENT>.</TEXT>
<MAKEINSTANCE eventID="e1" eiid="ei1" polarity="POS"/><MAKEINSTANCE eventID="e2" eiid="ei2" polarity="NEG"/>
<TLINK relType="IS_INCLUDED" eventInstanceID="ei1" relatedToTime="t1"/>
<TLINK relType="BEFORE" eventInstanceID="ei1" relatedToTime="t0"/>
<SLINK relType="EVIDENTIAL" eventInstanceID="ei1" subordinatedEventInstance="ei2"/></TimeML>"""
TEMPEVAL = """<TempEval><EVENT eid="e1" class="STATE" polarity="NEG">Calm</EVENT>
<s>It <EVENT eid="e2" class="OCCURRENCE">fell</EVENT>.</s>
<TLINK relType="AFTER" eventID="e2" relatedToEvent="e1"/></TempEval>"""


def saved(tmp_path, content):
    (tmp_path / "a.tml").write_text(content)
    return next(iter(list(read(tmp_path))))


def test_the_standard_edition(tmp_path, caplog):
    document = saved(tmp_path, STANDARD)
    assert (document.text, document.fields) == ("AT&T said Friday it did not sell .", {"date": "1998-08-07"})
    assert gist(document) == [("said", [("Time", "Friday")]), ("sell", [])]
    assert [(each.type, each.negated) for each in document.events] == [("REPORTING", False), ("OCCURRENCE", True)]
    assert document.relations == [Relation("EVIDENTIAL", 0, 1)]
    assert "to its time in the text: 1" in caplog.text


def test_the_tempeval_edition_keeps_events_outside_sentences(tmp_path):
    document = saved(tmp_path, TEMPEVAL)
    assert [(each.trigger.bounds, each.negated) for each in document.events] == [((0, 4), True), ((8, 12), False)]
    assert document.relations == [Relation("AFTER", 1, 0)]


def test_a_file_that_negates_most_events_is_not_believed(tmp_path, caplog):
    document = saved(tmp_path, "<TempEval>" + '<EVENT polarity="NEG">said</EVENT> ' * 8 + "</TempEval>")
    assert [each.negated for each in document.events] == [False] * 8
    assert "mark most events as negated: 8" in caplog.text
