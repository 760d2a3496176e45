<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>货车侧翻</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">周三晚</Time>，一辆<Object oid="o1">货车</Object>在<Location lid="l1">石桥村附近</Location><Denoter type="emergency" did="d1">侧翻</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">司机</Participant>被<Denoter type="stateChange" did="d2">困</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">消防员</Participant><Denoter type="operation" did="d3">救出</Denoter>了<Participant sid="s3">司机</Participant></Event>，
        <Event eid="e4">并<Denoter type="movement" did="d4">送往</Denoter><Location lid="l4">县医院</Location></Event>
        <Event eid="e5"><Denoter type="operation" did="d5">抢救</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
  <eRelation relType="Follow" bevent_eid="e4" aevent_eid="e5"/>
</Body>
