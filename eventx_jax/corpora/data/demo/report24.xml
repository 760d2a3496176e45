<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>锅炉爆炸</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">今天凌晨</Time>，<Location lid="l1">临溪市</Location>一台<Object oid="o1">锅炉</Object><Denoter type="emergency" did="d1">爆炸</Denoter></Event>，
        <Event eid="e2"><Object oid="o2">厂房</Object><Denoter type="stateChange" did="d2">倒塌</Denoter></Event>，
        <Event eid="e3"><Participant sid="s3">2名工人</Participant>被<Denoter type="stateChange" did="d3">困</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Time tid="t4">上午8时</Time>，<Participant sid="s4">救援人员</Participant><Denoter type="operation" did="d4">救出</Denoter>了<Participant sid="s4">工人</Participant></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Causal" cause_eid="e2" effect_eid="e3"/>
</Body>
