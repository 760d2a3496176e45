// Causal chains, each drawn from left to right.

const NODE = { height: 26, row: 36, gap: 52, letters: 14 };
let arrowheads = 0;

// Each connected group of events, with every event's column. The link that closes a cycle is not counted.
function chainsOf(links) {
  const around = new Map();
  for (const link of links) {
    for (const end of [link.source, link.target]) (around.get(end) ?? around.set(end, []).get(end)).push(link);
  }
  const seen = new Set();
  return [...around.keys()].flatMap((first) => {
    if (seen.has(first)) return [];
    const members = new Set([first]);
    for (const index of members) {
      seen.add(index);
      for (const link of around.get(index)) members.add(link.source).add(link.target);
    }
    const causes = (index) => around.get(index).filter((link) => link.target === index).map((link) => link.source);
    const columns = new Map();
    let waiting = [...members].sort((a, b) => a - b);
    for (let column = 0; waiting.length; column++) {
      const ready = waiting.filter((index) => causes(index).every((cause) => columns.has(cause)));
      for (const index of ready.length ? ready : [waiting[0]]) columns.set(index, column);
      waiting = waiting.filter((index) => !columns.has(index));
    }
    return [{ columns, links: [...new Set([...members].flatMap((index) => around.get(index)))] }];
  });
}

function drawChain({ columns, links }, events, parts, pick) {
  const stacks = [];
  for (const [index, column] of columns) {
    const event = events.get(index);
    const letters = Array.from(event.trigger.text);
    const label = letters.slice(0, NODE.letters).join("") + (letters.length > NODE.letters ? "…" : "") + marksOf(event).map((mark) => ` (${mark})`).join("");
    const width = 22 + Array.from(label).reduce((sum, letter) => sum + (letter > "\u2e7f" ? 14 : 7.5), 0);
    (stacks[column] ??= []).push({ index, event, label, width });
  }
  // A link that skips a column arches over it, and needs room above.
  const skips = (link) => Math.abs(columns.get(link.target) - columns.get(link.source) - 1) > 0;
  const top = links.some(skips) ? 22 : 2;
  const height = Math.max(...stacks.map((stack) => stack.length)) * NODE.row;
  const boxes = new Map();
  let x = 2;
  for (const stack of stacks) {
    const width = Math.max(...stack.map((each) => each.width));
    stack.forEach((each, row) => boxes.set(each.index, { ...each, width, x, y: top + (height - stack.length * NODE.row) / 2 + row * NODE.row }));
    x += width + NODE.gap;
  }
  const id = `arrow${arrowheads++}`;
  const arrows = links.map((link) => {
    const [from, to] = [boxes.get(link.source), boxes.get(link.target)];
    const [x1, y1, x2, y2] = [from.x + from.width, from.y + NODE.height / 2, to.x - 2, to.y + NODE.height / 2];
    const bend = skips(link) ? `${x1 + 30},${top - 30} ${x2 - 50},${top - 30}` : `${x1 + 24},${y1} ${x2 - 28},${y2}`;
    return svg("path", { class: "link", d: `M${x1},${y1} C${bend} ${x2},${y2}`, "marker-end": `url(#${id})` });
  });
  const nodes = [...boxes.values()].map(({ index, event, label, x, y, width }) => {
    const node = svg("g", { "--hue": hueOf(typeOf(event)), click: () => pick([index]) },
      svg("rect", { x, y, width, height: NODE.height, rx: 13 }),
      svg("text", { x: x + width / 2, y: y + 18 }, label));
    parts.get(index).push({ node });
    return node;
  });
  return svg("svg", { width: x - NODE.gap + 2, height: top + height - 6, role: "img", "aria-label": "A causal chain" },
    svg("marker", { id, viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" },
      svg("path", { d: "M0,0 L8,4 L0,8 z" })),
    arrows, nodes);
}

function chains(events, relations, parts, pick) {
  const causal = relations.filter((each) => /^caus|因果|导致/i.test(each.type) && each.source !== each.target);
  // A link that a longer chain already implies would only clutter it. The event's row still lists it.
  const effects = new Map(causal.map((each) => [each.source, new Set()]));
  for (const { source, target } of causal) effects.get(source).add(target);
  const direct = causal.filter(({ source, target }) => {
    const implied = [...effects.get(source)].some((middle) => effects.get(middle)?.has(target));
    return !(implied && effects.get(source).delete(target));
  });
  return causal.length > 0 && h("div", { class: "chains" },
    h("h3", {}, "Cause → effect"), chainsOf(direct).map((chain) => drawChain(chain, events, parts, pick)));
}
