<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>云川地震</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">5月3日凌晨</Time>，<Location lid="l1">云川县</Location>发生5.1级<Denoter type="emergency" did="d1">地震</Denoter></Event>，
        <Event eid="e2"><Object oid="o2">30间房屋</Object><Denoter type="stateChange" did="d2">倒塌</Denoter></Event>，
        <Event eid="e3"><Participant sid="s3">4人</Participant><Denoter type="stateChange" did="d3">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">县政府</Participant><Denoter type="operation" did="d4">启动</Denoter>了<Object oid="o4">应急预案</Object></Event>，
        <Event eid="e5"><Participant sid="s5">救援队</Participant>已<Denoter type="movement" did="d5">赶赴</Denoter><Location lid="l5">灾区</Location></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e3"/>
  <eRelation relType="Follow" bevent_eid="e4" aevent_eid="e5"/>
</Body>
