<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>摩托相撞</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">9月12日下午</Time>，<Object oid="o1">两辆摩托车</Object>在<Location lid="l1">南街路口</Location><Denoter type="emergency" did="d1">相撞</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">1人</Participant>当场<Denoter type="stateChange" did="d2">死亡</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">路人</Participant><Denoter type="action" did="d3">报警</Denoter></Event>后，
        <Event eid="e4"><Participant sid="s4">民警</Participant><Denoter type="movement" did="d4">赶到</Denoter><Location lid="l4">现场</Location></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
