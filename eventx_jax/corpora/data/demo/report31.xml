<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>管道泄漏</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">今天下午</Time>，<Location lid="l1">南港市</Location>一条<Object oid="o1">输油管道</Object>发生<Denoter type="emergency" did="d1">泄漏</Denoter></Event>，
        <Event eid="e2"><Object oid="o2">海面</Object>受到<Denoter type="emergency" did="d2">污染</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">市政府</Participant><Denoter type="operation" did="d3">启动</Denoter>了<Object oid="o3">应急预案</Object></Event>，
        <Event eid="e4"><Participant sid="s4">工人</Participant>正在<Denoter type="operation" did="d4">清理</Denoter><Object oid="o4">油污</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
