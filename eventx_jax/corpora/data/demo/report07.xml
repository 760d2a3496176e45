<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>货车自燃</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">今天上午</Time>，一辆<Object oid="o1">货车</Object>在<Location lid="l1">环城高速</Location><Denoter type="emergency" did="d1">起火</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e2"><Participant sid="s2">司机</Participant><Denoter type="action" did="d2">报警</Denoter></Event>后，
        <Event eid="e3"><Participant sid="s3">交警</Participant><Denoter type="operation" did="d3">封闭</Denoter>了<Object oid="o3">道路</Object></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Object oid="o4">货物</Object>全部被<Denoter type="stateChange" did="d4">烧毁</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Follow" bevent_eid="e2" aevent_eid="e3"/>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e4"/>
</Body>
