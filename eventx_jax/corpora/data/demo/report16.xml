<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>面包车侧翻</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">今天中午</Time>，一辆<Object oid="o1">面包车</Object>在<Location lid="l1">白鹭山</Location><Denoter type="emergency" did="d1">侧翻</Denoter></Event>，
        <Event eid="e2" polarity="negative">未造成<Participant sid="s2">人员</Participant><Denoter type="stateChange" did="d2">伤亡</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">交警</Participant><Denoter type="operation" did="d3">封闭</Denoter>了<Object oid="o3">道路</Object></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Time tid="t4">下午3时</Time>，<Object oid="o4">交通</Object><Denoter type="stateChange" did="d4">恢复</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Follow" bevent_eid="e3" aevent_eid="e4"/>
</Body>
