<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>化工厂爆炸</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">昨天下午</Time>，<Location lid="l1">北岭县</Location>一家<Object oid="o1">化工厂</Object>发生<Denoter type="emergency" did="d1">爆炸</Denoter></Event>，造成
        <Event eid="e2"><Participant sid="s2">3人</Participant><Denoter type="stateChange" did="d2">死亡</Denoter></Event>，
        <Event eid="e3"><Participant sid="s3">12人</Participant><Denoter type="stateChange" did="d3">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">消防员</Participant><Denoter type="movement" did="d4">赶到</Denoter><Location lid="l4">现场</Location></Event>，
        <Event eid="e5"><Denoter type="operation" did="d5">疏散</Denoter>了<Participant sid="s5">周边居民</Participant></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e3"/>
  <eRelation relType="Follow" bevent_eid="e4" aevent_eid="e5"/>
</Body>
