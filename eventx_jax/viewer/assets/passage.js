// One document's text, events and chains, with one event picked at a time.

function interval({ from, to }) {
  const [start, end] = [from, to].map((each) => String(each).slice(0, 16).replace("T", " "));
  const wholeDays = start.endsWith("00:00") && end.endsWith("23:59");
  const [first, last] = [start, end].map((each) => (wholeDays ? each.slice(0, 10) : each));
  if (first === last) return first;
  return `${first} – ${!wholeDays && start.slice(0, 10) === end.slice(0, 10) ? end.slice(11) : last}`;
}

// The text is cut at every span's ends, so spans may nest and cross.
function markedText(text, events, parts, pick) {
  const characters = Array.from(text);
  const cuts = new Map([[0, []], [characters.length, []]]);
  for (const [index, event] of events) {
    for (const span of [event.trigger, ...event.arguments]) {
      for (const cut of [span.start, span.end]) if (!cuts.has(cut)) cuts.set(cut, []);
      cuts.get(span.start).push({ index, event, span });
    }
  }
  const offsets = [...cuts.keys()].sort((a, b) => a - b);
  let open = [];
  return offsets.slice(0, -1).map((start, position) => {
    const end = offsets[position + 1];
    open = [...open.filter((each) => each.span.end > start), ...cuts.get(start)];
    const words = characters.slice(start, end).join("");
    if (!open.length) return words;
    const triggers = open.filter((each) => each.span === each.event.trigger);
    const owners = (triggers.length ? triggers : open).map((each) => each.index);
    const node = h(triggers.length ? "mark" : "span", { click: () => pick(owners) }, words);
    if (triggers.length) {
      const { event } = triggers[0];
      node.style.setProperty("--hue", hueOf(typeOf(event)));
      node.title = triggers.map((each) => [typeOf(each.event), ...marksOf(each.event)].join(", ")).join("; ");
      node.classList.toggle("negated", Boolean(event.negated));
      node.classList.toggle("unreal", Boolean(event.modality));
      node.classList.toggle("wrong", Boolean(event.wrong));
    } else node.className = "argument";
    for (const { index, span } of open) parts.get(index).push({ node, role: span.end === end && span.role });
    return node;
  });
}

function eventRow(event, links, fault, click) {
  const flag = (wrong, word = fault) => wrong && h("span", { class: "flag" }, word);
  const detail = (name, ...value) => h("span", { class: "detail" }, h("i", {}, name), " ", ...value);
  return h("button", { class: "event", type: "button", "--hue": hueOf(typeOf(event)), click },
    h("span", { class: "heading" },
      h("b", { class: event.negated && "negated" }, event.trigger.text),
      h("span", { class: "type" }, typeOf(event)),
      marksOf(event).map((mark) => h("span", { class: "flag quiet" }, mark)),
      flag(event.wrong) || flag(event.wrong_type, "other type"),
      event.score != null && h("span", { class: "score" }, event.score.toFixed(2))),
    event.arguments.map((each) =>
      detail(each.role, each.text, each.value?.from && h("time", {}, interval(each.value)), flag(each.wrong && !event.wrong))),
    [...links].map(([type, targets]) => detail(`${type} →`, targets.join(", "))));
}

function passage(item, shows, lowest, fault) {
  const passes = (each) => (each.score ?? 1) >= lowest;
  const events = new Map();
  item.events.forEach((event, index) => {
    if (shows(event)) events.set(index, { ...event, arguments: event.arguments.filter(passes) });
  });
  const relations = (item.relations ?? []).filter((each) => events.has(each.source) && events.has(each.target) && passes(each));
  const parts = new Map([...events.keys()].map((index) => [index, []]));
  const links = new Map([...events.keys()].map((index) => [index, new Map()]));
  for (const { source, target, type } of relations) {
    if (!links.get(source).has(type)) links.get(source).set(type, []);
    links.get(source).get(type).push(events.get(target).trigger.text);
  }

  let picked;
  // Clicking again moves on to the next event that shares the span, and then to none.
  function pick(owners) {
    for (const { node } of parts.get(picked) ?? []) {
      node.classList.remove("lit");
      delete node.dataset.role;
    }
    const distinct = [...new Set(owners)];
    picked = distinct[distinct.indexOf(picked) + 1];
    root.classList.toggle("picking", picked !== undefined);
    if (picked === undefined) return;
    root.style.setProperty("--picked", hueOf(typeOf(events.get(picked))));
    for (const { node, role } of parts.get(picked)) {
      node.classList.add("lit");
      if (role) node.dataset.role = role;
      const box = node.closest(".text, .events");
      const top = box && node.offsetTop - box.scrollTop;
      if (box && (top < 0 || top + node.offsetHeight > box.clientHeight)) box.scrollTop = node.offsetTop - box.clientHeight / 3;
    }
  }

  const text = h("div", { class: "text", lang: /[\u4e00-\u9fff]/.test(item.text) && "zh" }, markedText(item.text, events, parts, pick));
  const rows = [...events].map(([index, event]) => {
    const node = eventRow(event, links.get(index), fault, () => pick([index]));
    parts.get(index).push({ node });
    return node;
  });
  const root = h("div", { class: item.text.length < 300 ? "passage short" : "passage" },
    h("div", { class: "reading" }, text, chains(events, relations, parts, pick)),
    h("div", { class: "events" }, rows.length ? rows : h("p", { class: "none" }, "No events")));
  return root;
}
