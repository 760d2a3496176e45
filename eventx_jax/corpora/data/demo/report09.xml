<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>客车侧翻</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">昨天下午</Time>，一辆<Object oid="o1">客车</Object>在<Location lid="l1">云川县</Location><Denoter type="emergency" did="d1">侧翻</Denoter></Event>，造成
        <Event eid="e2"><Participant sid="s2">2人</Participant><Denoter type="stateChange" did="d2">死亡</Denoter></Event>，
        <Event eid="e3"><Participant sid="s3">11人</Participant><Denoter type="stateChange" did="d3">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">救援人员</Participant><Denoter type="movement" did="d4">赶到</Denoter><Location lid="l4">现场</Location></Event>，
        <Event eid="e5">将<Participant sid="s5">伤者</Participant><Denoter type="movement" did="d5">送往</Denoter><Location lid="l5">医院</Location></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e3"/>
  <eRelation relType="Follow" bevent_eid="e4" aevent_eid="e5"/>
</Body>
