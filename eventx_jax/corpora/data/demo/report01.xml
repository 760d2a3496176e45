<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>仓库起火</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">昨晚</Time>，<Location lid="l1">城东</Location>一<Object oid="o1">仓库</Object><Denoter type="emergency" did="d1">起火</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">2人</Participant><Denoter type="stateChange" did="d2">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">消防员</Participant>迅速<Denoter type="movement" did="d3">赶到</Denoter><Location lid="l3">现场</Location></Event>，
        <Event eid="e4"><Denoter type="operation" did="d4">扑灭</Denoter>了<Object oid="o4">大火</Object></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e5"><Participant sid="s5">伤者</Participant>已被<Denoter type="movement" did="d5">送往</Denoter><Location lid="l5">医院</Location></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
