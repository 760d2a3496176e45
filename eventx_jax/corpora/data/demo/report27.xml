<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>学生中毒</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1"><Time tid="t1">4月18日</Time>，<Location lid="l1">云川县</Location><Participant sid="s1">23名学生</Participant><Denoter type="emergency" did="d1">中毒</Denoter></Event>，
        <Event eid="e2">被<Denoter type="movement" did="d2">送往</Denoter><Location lid="l2">县医院</Location></Event>
        <Event eid="e3"><Denoter type="operation" did="d3">治疗</Denoter></Event>。
      </Sentence>
      <Sentence>
        <Event eid="e4"><Participant sid="s4">卫生部门</Participant>正在<Denoter type="operation" did="d4">调查</Denoter><Object oid="o4">中毒原因</Object></Event>。
      </Sentence>
    </Paragraph>
  </Content>
  <eRelation relType="Causal" cause_eid="e1" effect_eid="e2"/>
  <eRelation relType="Follow" bevent_eid="e2" aevent_eid="e3"/>
</Body>
