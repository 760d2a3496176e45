// Which events pass the filters in the address.

const EVENT_FILTERS = ["q", "match", "type", "told", "score", "error", "cell"];
const OWN_KEYS = new Set(["trigger", "type", "score", "arguments", "evidence"]);

const typeOf = (event) => event.type ?? "event";
const attributesOf = (event) => Object.entries(event).filter(([name, value]) => !OWN_KEYS.has(name) && value !== false);
const inWords = (value) => (typeof value === "object" ? JSON.stringify(value) : nameOf(String(value)));
// An event's attributes in words: "negated", "modality: drill".
const marksOf = (event) => attributesOf(event).map(([name, value]) => (value === true ? nameOf(name) : `${nameOf(name)}: ${inWords(value)}`));

function toldAs(event) {
  const ways = [event.negated && "negated", event.modality].filter(Boolean).map(String);
  return ways.length ? ways : ["fact"];
}

// The filter compares the figure that the page shows, so 0.996 passes at 1.00.
const shownScore = (score) => score.toFixed(2);
const lowestScore = () => Math.min(Math.max(Number(address.get("score")) || 0, 0), 1);
const scoresAtLeast = (lowest) => (each) => !lowest || each.score == null || Number(shownScore(each.score)) >= lowest;

// Each test takes an entry, as `partsOf` makes them.
function eventTests() {
  const [words, match] = [wordsOf(address.get("q")), address.get("match")];
  const [types, told, error, cell] = [address.all("type"), ...["told", "error", "cell"].map(address.get)];
  const isSure = scoresAtLeast(lowestScore());

  function hasWords(entry) {
    if (match === "document") return documentHas(entry.item, words);
    entry.spans ??= [entry.event.trigger, ...entry.event.arguments].map((span) => [span, folded(span.text)]);
    const has = (word) => entry.spans.some(([span, text]) => text.includes(word) && isSure(span));
    return match === "all" ? words.every(has) : words.some(has);
  }

  return {
    words: (entry) => !words.length || hasWords(entry),
    type: ({ event }) => !types.length || types.includes(typeOf(event)),
    told: ({ event }) => !told || toldAs(event).includes(told),
    score: ({ event }) => isSure(event),
    error: ({ verdict }) => !error || (error === "any" ? verdict?.errors.length > 0 : Boolean(verdict?.errors.includes(error))),
    cell: ({ verdict }) => !cell || Boolean(verdict?.cells.some((each) => JSON.stringify(each) === cell)),
  };
}

// A long text is searched once for each search, and not once for each of its events.
function documentHas(item, words) {
  if (item.searched?.words !== words) {
    item.folded ??= folded([item.text, item.id, item.title, item.gold?.id, item.gold?.title].join("\n"));
    item.searched = { words, found: words.every((word) => item.folded.includes(word)) };
  }
  return item.searched.found;
}
