<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>临溪地震</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">今天上午</Time>，<Location lid="l1">临溪市</Location>发生4.2级<Denoter type="emergency" did="d1">地震</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e2"><Participant sid="s2">市地震局</Participant><Denoter type="statement" did="d2">表示</Denoter></Event>，
        <Event eid="e3" polarity="negative">目前没有<Participant sid="s3">人员</Participant><Denoter type="stateChange" did="d3">伤亡</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">老师</Participant><Denoter type="operation" did="d4">疏散</Denoter>了<Participant sid="s4">学生</Participant></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e2" thoughtcontent_eids="e3"/>
</Body>
