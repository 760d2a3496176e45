// One event as a row: its trigger, type, attributes, arguments and links.

const isCausal = (relation) => /^caus|因果|导致/i.test(relation.type); // Causal, cause_of, 因果关系

function interval({ from, to }) {
  const [start, end] = [from, to].map((each) => String(each).slice(0, 16).replace("T", " "));
  const wholeDays = start.endsWith("00:00") && end.endsWith("23:59");
  const [first, last] = [start, end].map((each) => (wholeDays ? each.slice(0, 10) : each));
  if (first === last) return first;
  return `${first} – ${!wholeDays && start.slice(0, 10) === end.slice(0, 10) ? end.slice(11) : last}`;
}

// The triggers that it is linked to, under each link's name. They are named even if the filters hide their events.
function linkedTriggers(entry, isSure) {
  const named = new Map();
  for (const { relation, other, isOutward } of entry.links) {
    if (!isSure(relation) || !(isOutward || isCausal(relation))) continue;
    const name = isOutward ? `${nameOf(relation.type)} →` : say("Caused by");
    if (!named.has(name)) named.set(name, []);
    named.get(name).push(other.event.trigger.text);
  }
  return [...named];
}

// Where a comparison found it wrong.
function flagsOf({ verdict }) {
  const errors = verdict?.errors ?? [];
  const flags = { missed: say("missed"), spurious: say("spurious"), type: say("other type"), negation: say("other negation"), attribute: say("other attribute"), relation: say("other relation") };
  return errors.filter((each) => each in flags).map((each) => h("span", { class: "flag" }, flags[each]));
}

function eventRow(entry, { isSure, isFound }, click) {
  const { event, verdict } = entry;
  const detail = (name, ...value) => h("span", { class: "detail" }, h("i", {}, name), " ", value);
  const words = (span) => (isFound(span) ? h("span", { class: "found" }, span.text) : span.text);
  const argumentRow = (each, position) =>
    isSure(each) && detail(nameOf(each.role), words(each), each.value?.from && h("time", {}, interval(each.value)),
      verdict?.wrong_arguments.includes(position) && h("span", { class: "flag" }, entry.isGold ? say("missed") : say("spurious")));
  return button({ class: "event", "aria-pressed": "false", "--hue": hueOf(typeOf(event)), click },
    h("span", { class: "heading" },
      h("b", { class: Boolean(event.negated) && "negated" }, words(event.trigger)),
      h("span", { class: "type" }, nameOf(typeOf(event))),
      marksOf(event).map((mark) => h("span", { class: "flag quiet" }, mark)),
      flagsOf(entry),
      event.score != null && h("span", { class: "score" }, shownScore(event.score))),
    event.arguments.map(argumentRow),
    linkedTriggers(entry, isSure).map(([name, triggers]) => detail(name, triggers.join(", "))));
}
