<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>油罐泄漏</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">周二上午</Time>，一辆<Object oid="o1">油罐车</Object>在<Location lid="l1">城东</Location>发生<Denoter type="emergency" did="d1">泄漏</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e2"><Participant sid="s2">消防员</Participant><Denoter type="operation" did="d2">疏散</Denoter>了<Participant sid="s2">附近群众</Participant></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3" polarity="negative"><Location lid="l3">现场</Location>未发生<Denoter type="emergency" did="d3">爆炸</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
</Body>
