// Causal chains, each drawn from left to right. One that is too wide for its room is a list of causes and effects.

const NODE = { height: 26, row: 36, gap: 52, letters: 14 };
const MOST_LINKS_UNSCROLLED = 16;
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

function nodeLabel(event) {
  const letters = Array.from(event.trigger.text);
  const marks = marksOf(event).map((mark) => ` (${mark})`).join("");
  return letters.slice(0, NODE.letters).join("") + (letters.length > NODE.letters ? "…" : "") + marks;
}

// Where each event's box goes, by its index.
function layOut({ columns, links }, entries) {
  const stacks = [];
  for (const [index, column] of columns) {
    const label = nodeLabel(entries.get(index).event);
    const width = 22 + Array.from(label).reduce((sum, letter) => sum + (letter > "\u2e7f" ? 14 : 8.5), 0);
    (stacks[column] ??= []).push({ index, label, width });
  }
  // A link that skips a column arches over it, and needs room above.
  const skips = (link) => columns.get(link.target) - columns.get(link.source) !== 1;
  const top = links.some(skips) ? 22 : 2;
  const height = Math.max(...stacks.map((stack) => stack.length)) * NODE.row;
  const boxes = new Map();
  let x = 2;
  for (const stack of stacks) {
    const width = Math.max(...stack.map((each) => each.width));
    const first = top + (height - stack.length * NODE.row) / 2;
    stack.forEach((each, row) => boxes.set(each.index, { ...each, width, x, y: first + row * NODE.row }));
    x += width + NODE.gap;
  }
  return { boxes, skips, top, width: x - NODE.gap + 2, height: top + height - 6 };
}

// `pickable` ties a node to the event of that index.
function drawnChain(links, { boxes, skips, top, width, height }, pickable) {
  const id = `arrow${arrowheads++}`;
  const arrows = links.map((link) => {
    const [from, to] = [boxes.get(link.source), boxes.get(link.target)];
    const [x1, y1, x2, y2] = [from.x + from.width, from.y + NODE.height / 2, to.x - 2, to.y + NODE.height / 2];
    const bend = skips(link) ? `${x1 + 30},${top - 30} ${x2 - 50},${top - 30}` : `${x1 + 24},${y1} ${x2 - 28},${y2}`;
    return svg("path", { class: "link", d: `M${x1},${y1} C${bend} ${x2},${y2}`, "marker-end": `url(#${id})` });
  });
  const nodes = [...boxes.values()].map(({ index, label, x, y, width }) =>
    pickable(index, svg("g", { class: "node" },
      svg("rect", { x, y, width, height: NODE.height, rx: 13 }),
      svg("text", { x: x + width / 2, y: y + 18 }, label))));
  const described = links.map((link) => `${boxes.get(link.source).label} → ${boxes.get(link.target).label}`).join("; ");
  return svg("svg", { width, height, role: "img", "aria-label": described },
    svg("marker", { id, viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" },
      svg("path", { d: "M0,0 L8,4 L0,8 z" })),
    arrows, nodes);
}

function listedChain(links, { boxes }, pickable) {
  const node = (index) => pickable(index, h("span", { class: "node" }, boxes.get(index).label));
  const causes = [...boxes.keys()].filter((index) => links.some((link) => link.source === index));
  return h("ul", {}, causes.map((cause) =>
    h("li", {}, node(cause), "→", links.filter((link) => link.source === cause).map((link) => node(link.target)))));
}

// A link that a longer chain already implies would only clutter it. The event's row still lists it.
function directLinks(causal) {
  const effects = new Map(causal.map((each) => [each.source, new Set()]));
  for (const { source, target } of causal) effects.get(source).add(target);
  return causal.filter(({ source, target }) => {
    const implied = [...effects.get(source)].some((middle) => effects.get(middle)?.has(target));
    return !(implied && effects.get(source).delete(target));
  });
}

function chains(shown, { isSure, room }, lights, pick) {
  const entries = new Map(shown.map((entry) => [entry.index, entry]));
  const outward = shown.flatMap((entry) => entry.links.filter((link) => link.isOutward && link.other !== entry && lights.has(link.other)));
  const causal = outward.map((link) => link.relation).filter((each) => isCausal(each) && isSure(each));
  function pickable(index, node) {
    const entry = entries.get(index);
    lights.get(entry).push({ node });
    return build(node, { "--hue": hueOf(typeOf(entry.event)), click: () => pick([entry]) }, []);
  }
  const drawings = chainsOf(directLinks(causal)).map((chain) => {
    const layout = layOut(chain, entries);
    return (layout.width <= room ? drawnChain : listedChain)(chain.links, layout, pickable);
  });
  const scrolls = causal.length > MOST_LINKS_UNSCROLLED;
  return drawings.length > 0 && h("div", { class: scrolls ? "chains many" : "chains", tabindex: scrolls && "0" }, h("p", {}, say("Cause → effect")), drawings);
}
