<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>宿舍火灾</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">11月8日凌晨</Time>，<Location lid="l1">云川县一所学校</Location>发生<Denoter type="emergency" did="d1">火灾</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e2"><Participant sid="s2">老师</Participant><Denoter type="operation" did="d2">疏散</Denoter>了<Participant sid="s2">学生</Participant></Event>，
        <Event eid="e3" polarity="negative">没有<Participant sid="s3">人</Participant><Denoter type="stateChange" did="d3">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Time tid="t4">目前</Time>，<Participant sid="s4">有关部门</Participant>正在<Denoter type="operation" did="d4">调查</Denoter><Object oid="o4">事故原因</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
</Body>
