<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>婚宴中毒</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">昨天晚上</Time>，<Location lid="l1">石桥村</Location><Participant sid="s1">15名村民</Participant><Denoter type="emergency" did="d1">中毒</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e2"><Participant sid="s2">医生</Participant><Denoter type="statement" did="d2">说</Denoter></Event>，
        <Event eid="e3"><Participant sid="s3">患者</Participant>已经<Denoter type="stateChange" did="d3">脱险</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">有关部门</Participant><Denoter type="operation" did="d4">封存</Denoter>了<Object oid="o4">剩余食物</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e2" thoughtcontent_eids="e3"/>
</Body>
