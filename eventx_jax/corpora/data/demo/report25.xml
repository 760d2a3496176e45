<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>市场爆炸</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">10月4日中午</Time>，<Location lid="l1">南港市一个市场</Location>发生<Denoter type="emergency" did="d1">爆炸</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">9人</Participant><Denoter type="stateChange" did="d2">死亡</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">警方</Participant><Denoter type="operation" did="d3">封锁</Denoter>了<Location lid="l3">现场</Location></Event>，
        <Event eid="e4"><Denoter type="operation" did="d4">逮捕</Denoter>了<Participant sid="s4">一名嫌疑人</Participant></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
