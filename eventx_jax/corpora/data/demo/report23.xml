<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>燃气爆炸</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">1月6日清晨</Time>，<Location lid="l1">城西一小区</Location>发生<Denoter type="emergency" did="d1">爆炸</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">5名居民</Participant><Denoter type="stateChange" did="d2">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">警方</Participant><Denoter type="statement" did="d3">表示</Denoter></Event>，
        <Event eid="e4"><Object oid="o4">燃气</Object><Denoter type="emergency" did="d4">泄漏</Denoter></Event>引发了
        <Event eid="e5"><Denoter type="emergency" did="d5">爆炸</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e3" thoughtcontent_eids="e4"/>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e3" thoughtcontent_eids="e5"/>
  <eRelation relType="Causal" cause_eid="e4" effect_eid="e5"/>
</Body>
