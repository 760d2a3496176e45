<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>海岛地震</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">8月20日晚</Time>，<Location lid="l1">月牙岛</Location>发生6级<Denoter type="emergency" did="d1">地震</Denoter></Event>，造成
        <Event eid="e2"><Participant sid="s2">7人</Participant><Denoter type="stateChange" did="d2">死亡</Denoter></Event>，
        <Event eid="e3"><Participant sid="s3">40多人</Participant><Denoter type="stateChange" did="d3">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Object oid="o4">部分道路</Object><Denoter type="stateChange" did="d4">中断</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e5"><Participant sid="s5">救援人员</Participant>正在<Denoter type="operation" did="d5">搜救</Denoter><Participant sid="s5">被困群众</Participant></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e3"/>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e4"/>
</Body>
