<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>河流污染</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">3月14日</Time>，<Participant sid="s1">村民</Participant><Denoter type="perception" did="d1">发现</Denoter></Event>
        <Event eid="e2"><Object oid="o2">清水河</Object>受到<Denoter type="emergency" did="d2">污染</Denoter></Event>，
        <Event eid="e3"><Object oid="o3">大量鱼苗</Object><Denoter type="stateChange" did="d3">死亡</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">环保部门</Participant><Denoter type="movement" did="d4">赶到</Denoter><Location lid="l4">现场</Location></Event>，
        <Event eid="e5"><Denoter type="operation" did="d5">关闭</Denoter>了<Object oid="o5">一家造纸厂</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e2" effect_eid="e3"/>
  <eRelation relType="Follow" bevent_eid="e4" aevent_eid="e5"/>
</Body>
