<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>高速追尾</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">今天清晨</Time>，<Location lid="l1">环城高速</Location>上<Object oid="o1">5辆汽车</Object><Denoter type="emergency" did="d1">追尾</Denoter></Event>，造成
        <Event eid="e2"><Participant sid="s2">1人</Participant><Denoter type="stateChange" did="d2">死亡</Denoter></Event>，
        <Event eid="e3"><Participant sid="s3">6人</Participant><Denoter type="stateChange" did="d3">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">警方</Participant><Denoter type="operation" did="d4">封闭</Denoter>了<Object oid="o4">高速入口</Object></Event>，
        <Event eid="e5">正在<Denoter type="operation" did="d5">调查</Denoter><Object oid="o5">事故原因</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e3"/>
</Body>
