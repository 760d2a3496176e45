<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>餐馆起火</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">昨天中午</Time>，<Location lid="l1">南街</Location>一家<Object oid="o1">餐馆</Object><Denoter type="emergency" did="d1">起火</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">1名厨师</Participant><Denoter type="stateChange" did="d2">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">店员</Participant><Denoter type="statement" did="d3">说</Denoter></Event>，
        <Event eid="e4"><Object oid="o4">油锅</Object>突然<Denoter type="emergency" did="d4">起火</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e5"><Participant sid="s5">消防员</Participant>很快<Denoter type="operation" did="d5">扑灭</Denoter>了<Object oid="o5">大火</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e3" thoughtcontent_eids="e4"/>
</Body>
