<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>厂房起火</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">今天凌晨</Time>，<Location lid="l1">青禾镇</Location>一处<Object oid="o1">厂房</Object><Denoter type="emergency" did="d1">起火</Denoter></Event>，造成
        <Event eid="e2"><Participant sid="s2">3名工人</Participant><Denoter type="stateChange" did="d2">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">消防员</Participant><Denoter type="movement" did="d3">赶到</Denoter>后</Event>
        <Event eid="e4"><Denoter type="operation" did="d4">疏散</Denoter>了<Participant sid="s4">附近居民</Participant></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e5"><Time tid="t5">目前</Time>，<Object oid="o5">火势</Object>已被<Denoter type="operation" did="d5">控制</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
