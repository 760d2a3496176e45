<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>山区地震</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">周五下午</Time>，<Location lid="l1">北岭县</Location>发生<Denoter type="emergency" did="d1">地震</Denoter></Event>，
        <Event eid="e2"><Object oid="o2">一座桥梁</Object><Denoter type="stateChange" did="d2">倒塌</Denoter></Event>，
        <Event eid="e3"><Object oid="o3">交通</Object><Denoter type="stateChange" did="d3">中断</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">当地政府</Participant><Denoter type="operation" did="d4">转移</Denoter>了<Participant sid="s4">500名村民</Participant></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Causal" cause_eid="e2" effect_eid="e3"/>
</Body>
