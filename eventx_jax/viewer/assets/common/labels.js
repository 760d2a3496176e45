// The names and colours of labels. A colour depends on the label alone, so it is the same on every page.

const KIND_GROUPS = { nature: 230, accidents: 65, violence: 355 }; // with their hues
const KINDS = {
  nature: {
    earthquake: ["Earthquake", "地震"], tsunami: ["Tsunami", "海啸"], volcano: ["Volcano", "火山喷发"],
    drought: ["Drought", "干旱"], flood: ["Flood", "洪涝"], storm: ["Storm", "风暴"], cold: ["Cold", "低温雨雪"],
    heat: ["Heat", "高温"], landslide: ["Landslide", "滑坡泥石流"], wildfire: ["Wildfire", "森林草原火灾"],
  },
  accidents: {
    fire: ["Fire", "火灾"], explosion: ["Explosion", "爆炸"], road: ["Road accident", "道路交通事故"],
    rail: ["Rail accident", "铁路事故"], air: ["Air accident", "航空事故"], ship: ["Ship accident", "水上交通事故"],
    mine: ["Mine accident", "矿山事故"], collapse: ["Collapse", "坍塌"], leak: ["Leak", "泄漏污染"],
    poisoning: ["Poisoning", "中毒窒息"], drowning: ["Drowning", "溺水"], stampede: ["Stampede", "踩踏"],
    accident: ["Other accident", "其他事故"],
  },
  violence: { attack: ["Attack", "暴力袭击"], warfare: ["Warfare", "武装冲突"] },
};
const TYPE_HUES = { emergency: 25, stateChange: 255, movement: 150, operation: 305, action: 75, statement: 200, perception: 115 };

// In English and in Chinese. A label that is not here, such as a user's own, is shown as it is.
const LABELS = new Map(Object.entries({
  ...KINDS.nature, ...KINDS.accidents, ...KINDS.violence,
  nature: ["Nature", "自然灾害"], accidents: ["Accidents", "事故"], violence: ["Violence", "暴力"],
  // An incident's fields
  dead: ["Dead", "死亡"], injured: ["Injured", "受伤"], missing: ["Missing", "失踪"], mentions: ["Incident", "事件"],
  time: ["Time", "时间"], place: ["Place", "地点"], cause: ["Cause", "原因"], magnitude: ["Magnitude", "震级"],
  // Events' types, roles, relations and attributes
  event: ["event", "事件"], emergency: ["emergency", "突发事件"], stateChange: ["state change", "状态变化"],
  movement: ["movement", "移动"], operation: ["operation", "操作"], action: ["action", "行动"],
  statement: ["statement", "陈述"], perception: ["perception", "感知"],
  Time: ["Time", "时间"], Location: ["Location", "地点"], Participant: ["Participant", "参与者"],
  Object: ["Object", "对象"], Means: ["Means", "方式"],
  Causal: ["Causes", "导致"], Follow: ["Followed by", "随后"], Accompany: ["Accompanies", "伴随"],
  Composite: ["Composite", "组成"], Concurrency: ["Concurrent with", "并发"], Thoughtcontent: ["Content", "内容"],
  fact: ["fact", "事实"], negated: ["negated", "否定"], modality: ["modality", "情态"], possible: ["possible", "可能"],
  generic: ["generic", "泛指"], drill: ["drill", "演练"], figurative: ["figurative", "比喻"],
}));

const namesOf = (label) => LABELS.get(label) ?? [label, label];
const nameOf = (label) => namesOf(label)[LANGUAGE === "zh" ? 1 : 0];

const GROUP_OF = new Map(Object.entries(KINDS).flatMap(([group, kinds]) => Object.keys(kinds).map((kind) => [kind, group])));
const groupOf = (kind) => GROUP_OF.get(kind) ?? kind;

// Nobody could tell 25 colours apart, so a kind has its group's.
const HUES = new Map(Object.entries({ ...KIND_GROUPS, ...TYPE_HUES, event: 255 }));

function hueOf(label) {
  const name = groupOf(label);
  if (HUES.has(name)) return HUES.get(name);
  let hash = 0x811c9dc5; // FNV-1a
  for (const letter of name) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
  return (hash >>> 0) % 360;
}
