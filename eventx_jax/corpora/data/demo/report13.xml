<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>轿车坠河</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">7月1日晚</Time>，一辆<Object oid="o1">轿车</Object>在<Location lid="l1">青禾镇</Location><Denoter type="emergency" did="d1">坠河</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e2"><Participant sid="s2">村民</Participant><Denoter type="perception" did="d2">发现</Denoter></Event>后
        <Event eid="e3">立即<Denoter type="action" did="d3">报警</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">救援人员</Participant><Denoter type="operation" did="d4">救出</Denoter>了<Participant sid="s4">2名乘客</Participant></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Follow" bevent_eid="e2" aevent_eid="e3"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
