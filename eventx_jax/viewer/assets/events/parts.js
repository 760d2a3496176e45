// A long text is cut into parts, and parts are dealt into pages, so that no page has more than a browser draws at once.

const PART_CHARACTERS = 5000;
const PAGE = { parts: 20, characters: 20000, events: 600 };
const BREAKS = [/[\n\u2029]/, /[。！？.!?]/, /[\s，,；;]/]; // the best places to cut first

// Offsets count code points, as Python's do.
function cutsOf(characters) {
  const cuts = [0];
  while (characters.length - cuts.at(-1) > 1.2 * PART_CHARACTERS) {
    const earliest = cuts.at(-1) + 0.6 * PART_CHARACTERS;
    const stretch = characters.slice(earliest, cuts.at(-1) + PART_CHARACTERS);
    const last = BREAKS.map((mark) => stretch.findLastIndex((each) => mark.test(each))).find((each) => each >= 0);
    cuts.push(earliest + (last ?? stretch.length - 1) + 1);
  }
  return [...cuts, characters.length];
}

// Each part has an entry for every event whose trigger starts in it, the gold's too.
function partsOf(item) {
  const characters = item.text.length > PART_CHARACTERS ? Array.from(item.text) : null;
  const cuts = characters ? cutsOf(characters) : [0, item.text.length];
  const parts = cuts.slice(1).map((end, number) => {
    const text = characters ? characters.slice(cuts[number], end).join("") : item.text;
    return { item, number, count: cuts.length - 1, start: cuts[number], text, entries: [] };
  });
  for (const side of item.gold ? [item.gold, item] : [item]) {
    const entries = side.events.map((event, index) => {
      const part = parts.findLast((each) => each.start <= event.trigger.start);
      return { item, part, event, index, isGold: side !== item, verdict: side.verdicts?.[index], links: [] };
    });
    for (const relation of side.relations ?? []) {
      const [source, target] = [entries[relation.source], entries[relation.target]];
      source.links.push({ relation, other: target, isOutward: true });
      if (source !== target) target.links.push({ relation, other: source, isOutward: false });
    }
    for (const entry of entries) entry.part.entries.push(entry);
  }
  return parts;
}

function pagesOf(parts, entriesOf) {
  const pages = [[]];
  let [characters, events] = [0, 0];
  for (const part of parts) {
    if (pages.at(-1).length === PAGE.parts || characters >= PAGE.characters || events >= PAGE.events) {
      pages.push([]);
      [characters, events] = [0, 0];
    }
    pages.at(-1).push(part);
    characters += part.text.length;
    events += entriesOf(part).length;
  }
  return pages;
}
