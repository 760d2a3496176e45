// One text with its events and chains, and one event picked at a time.

// The text is cut at every span's ends, so spans may nest and cross.
function markedText(part, entries, { isSure, isFound }, lights, pick) {
  const characters = Array.from(part.text);
  const cuts = new Map([[0, []], [characters.length, []]]);
  for (const entry of entries) {
    for (const span of [entry.event.trigger, ...entry.event.arguments.filter(isSure)]) {
      const [start, end] = [Math.max(span.start - part.start, 0), Math.min(span.end - part.start, characters.length)];
      if (start >= end) continue; // it lies in another part
      for (const cut of [start, end]) if (!cuts.has(cut)) cuts.set(cut, []);
      cuts.get(start).push({ entry, span, end });
    }
  }
  const offsets = [...cuts.keys()].sort((a, b) => a - b);
  let open = [];
  return offsets.slice(0, -1).map((start, position) => {
    const end = offsets[position + 1];
    open = [...open.filter((each) => each.end > start), ...cuts.get(start)];
    const words = characters.slice(start, end).join("");
    if (!open.length) return words;
    const triggers = open.filter((each) => each.span === each.entry.event.trigger).map((each) => each.entry);
    const owners = triggers.length ? triggers : open.map((each) => each.entry);
    const node = triggers.length ? triggerMark(triggers) : h("span", { class: "argument" });
    build(node, { click: () => pick(owners) }, [words]);
    if (open.some((each) => isFound(each.span))) node.classList.add("found");
    for (const each of open) lights.get(each.entry).push({ node, role: each.end === end && each.span.role });
    return node;
  });
}

function triggerMark(entries) {
  const [{ event, verdict }] = entries;
  const title = entries.map((each) => [nameOf(typeOf(each.event)), ...marksOf(each.event)].join(", ")).join("; ");
  const isWrong = verdict?.errors.some((each) => each === "missed" || each === "spurious");
  const looks = [event.negated && "negated", event.modality && "unreal", isWrong && "wrong"].filter(Boolean);
  return h("mark", { title, class: looks.join(" "), "--hue": hueOf(typeOf(event)) });
}

function scrollWithinBox(node) {
  const box = node.closest(".text, .events");
  const top = box && node.offsetTop - box.scrollTop;
  if (box && (top < 0 || top + node.offsetHeight > box.clientHeight)) box.scrollTop = node.offsetTop - box.clientHeight / 3;
}

// `showing` says which spans pass the score, which the search found, and how much room a chain has.
function passage(part, entries, showing) {
  const lights = new Map(entries.map((entry) => [entry, []])); // the nodes that light up with each event
  const rows = new Map(entries.map((entry) => [entry, eventRow(entry, showing, () => pick([entry]))]));
  let picked;

  // Clicking again moves on to the next event that shares the span, and then to none.
  function pick(owners) {
    rows.get(picked)?.setAttribute("aria-pressed", "false");
    for (const { node } of lights.get(picked) ?? []) {
      node.classList.remove("lit");
      delete node.dataset.role;
    }
    const distinct = [...new Set(owners)];
    picked = distinct[distinct.indexOf(picked) + 1];
    root.classList.toggle("picking", Boolean(picked));
    if (!picked) return;
    root.style.setProperty("--picked", hueOf(typeOf(picked.event)));
    rows.get(picked).setAttribute("aria-pressed", "true");
    for (const { node, role } of lights.get(picked)) {
      node.classList.add("lit");
      if (role) node.dataset.role = nameOf(role);
    }
    for (const node of [...lights.get(picked).map((each) => each.node), rows.get(picked)]) scrollWithinBox(node);
  }

  const isShort = part.text.length < 300;
  const text = h("div", { class: "text", lang: languageOf(part.text), tabindex: !isShort && "0" }, markedText(part, entries, showing, lights, pick));
  const list = rows.size
    ? asOneTabStop(h("div", { class: "events", role: "toolbar", "aria-label": say("Events") }, [...rows.values()]), [...rows.values()])
    : h("div", { class: "events" }, h("p", { class: "none" }, say("No events")));
  const root = h("div", { class: isShort ? "passage short" : "passage" },
    h("div", { class: "reading" }, text, chains(entries, showing, lights, pick)), list);
  return root;
}
