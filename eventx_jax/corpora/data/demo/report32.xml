<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>围墙倒塌</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">周日上午</Time>，<Location lid="l1">城西</Location>一段<Object oid="o1">围墙</Object><Denoter type="emergency" did="d1">倒塌</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">2名行人</Participant><Denoter type="stateChange" did="d2">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">民警</Participant>将<Participant sid="s3">伤者</Participant><Denoter type="movement" did="d3">送往</Denoter><Location lid="l3">医院</Location></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">有关部门</Participant>正在<Denoter type="operation" did="d4">调查</Denoter><Object oid="o4">事故原因</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Causal" cause_eid="e2" effect_eid="e3"/>
</Body>
