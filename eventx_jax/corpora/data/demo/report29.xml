<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>工地中毒</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">7月22日中午</Time>，<Location lid="l1">城北一处工地</Location><Participant sid="s1">8名工人</Participant><Denoter type="emergency" did="d1">中毒</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">1人</Participant><Denoter type="stateChange" did="d2">死亡</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">医院</Participant>正在<Denoter type="operation" did="d3">抢救</Denoter><Participant sid="s3">其余工人</Participant></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">警方</Participant>已<Denoter type="operation" did="d4">封锁</Denoter><Location lid="l4">食堂</Location></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
</Body>
