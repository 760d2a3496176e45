<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>商铺火灾</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">3月5日晚</Time>，<Location lid="l1">临溪市人民路</Location>发生<Denoter type="emergency" did="d1">火灾</Denoter></Event>，
        <Event eid="e2"><Object oid="o2">4间商铺</Object>被<Denoter type="stateChange" did="d2">烧毁</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3" polarity="negative">事故没有造成<Participant sid="s3">人员</Participant><Denoter type="stateChange" did="d3">伤亡</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">警方</Participant>正在<Denoter type="operation" did="d4">调查</Denoter><Object oid="o4">起火原因</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
</Body>
