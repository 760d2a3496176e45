<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>夜间地震</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">昨晚11时</Time>，<Location lid="l1">青禾镇</Location>发生3.8级<Denoter type="emergency" did="d1">地震</Denoter></Event>，
        <Event eid="e2" polarity="negative">没有<Object oid="o2">房屋</Object><Denoter type="stateChange" did="d2">倒塌</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">镇政府</Participant><Denoter type="operation" did="d3">启动</Denoter>了<Object oid="o3">应急预案</Object></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">专家</Participant>已<Denoter type="movement" did="d4">赶到</Denoter><Location lid="l4">震区</Location></Event>。
      </Sentence>
    </Paragraph>
  </Content>
</Body>
