<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>两车相撞</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">6月9日上午</Time>，<Location lid="l1">临溪市西环路</Location>，<Object oid="o1">两辆轿车</Object><Denoter type="emergency" did="d1">相撞</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">3人</Participant><Denoter type="stateChange" did="d2">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">交警</Participant><Denoter type="movement" did="d3">赶到</Denoter><Location lid="l3">现场</Location></Event>
        <Event eid="e4"><Denoter type="operation" did="d4">处理</Denoter><Object oid="o4">事故</Object></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e5"><Time tid="t5">中午</Time>，<Object oid="o5">交通</Object><Denoter type="stateChange" did="d5">恢复</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
