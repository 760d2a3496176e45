<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>山林火灾</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">4月2日下午</Time>，<Location lid="l1">白鹭山</Location>发生<Denoter type="emergency" did="d1">火灾</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e2"><Participant sid="s2">200名消防员</Participant><Denoter type="movement" did="d2">赶赴</Denoter><Location lid="l2">现场</Location></Event>
        <Event eid="e3"><Denoter type="operation" did="d3">扑救</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Time tid="t4">当晚9时</Time>，<Object oid="o4">明火</Object>被<Denoter type="operation" did="d4">扑灭</Denoter></Event>，
        <Event eid="e5" polarity="negative">无<Participant sid="s5">人员</Participant><Denoter type="stateChange" did="d5">伤亡</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Follow" bevent_eid="e2" aevent_eid="e3"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
