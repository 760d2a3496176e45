<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>民房失火</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">周一上午</Time>，<Location lid="l1">石桥村</Location>一栋<Object oid="o1">民房</Object><Denoter type="emergency" did="d1">起火</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">一名老人</Participant>被<Denoter type="stateChange" did="d2">困</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">邻居</Participant>立即<Denoter type="action" did="d3">报警</Denoter></Event>，
        <Event eid="e4"><Participant sid="s4">消防员</Participant><Denoter type="operation" did="d4">救出</Denoter>了<Participant sid="s4">老人</Participant></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
