<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>公交事故</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">昨天上午</Time>，<Location lid="l1">城北</Location>发生一起<Denoter type="emergency" did="d1">交通事故</Denoter></Event>，
        <Event eid="e2"><Participant sid="s2">8名乘客</Participant><Denoter type="stateChange" did="d2">受伤</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e3"><Participant sid="s3">交警</Participant><Denoter type="statement" did="d3">表示</Denoter></Event>，
        <Event eid="e4"><Participant sid="s4">伤者</Participant>已被<Denoter type="movement" did="d4">送往</Denoter><Location lid="l4">市医院</Location></Event>
        <Event eid="e5"><Denoter type="operation" did="d5">治疗</Denoter></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e3" thoughtcontent_eids="e4"/>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e3" thoughtcontent_eids="e5"/>
  <eRelation relType="Follow" bevent_eid="e4" aevent_eid="e5"/>
</Body>
