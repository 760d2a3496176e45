// The filters of a page of events. Each one's counts are of the events that pass all the others.

function scoreControl() {
  const shown = h("output");
  const input = h("input", { type: "range", min: 0, max: 1, step: 0.01, autocomplete: "off", "aria-label": say("Lowest score"),
    input: () => filterBy({ score: Number(input.value) > 0 && input.value }, "score") });
  function show() {
    input.value = lowestScore();
    shown.textContent = shownScore(lowestScore());
  }
  return { node: h("div", { class: "field" }, h("span", {}, say("Score"), " ≥ ", shown), input), show };
}

// In a comparison, an error is counted once for its trigger, though both sides have an event there.
function errorOptions(entries) {
  const counts = new Map();
  for (const { verdict, isGold } of entries) {
    if (!verdict.is_first || !verdict.errors.length || !(isGold || verdict.errors.includes("spurious"))) continue;
    for (const error of ["any", ...verdict.errors]) tally(counts, error);
  }
  return [["", say("All events")], ...[...errorNames()].map(([error, name]) => [error, `${name} (${figure(counts.get(error) ?? 0)})`])];
}

// In a comparison, the count of the side that has more. `keysOf` gives a list for an event.
function eventCounts(entries, keysOf) {
  const [gold, predicted] = [new Map(), new Map()];
  for (const { event, isGold } of entries) for (const key of keysOf(event)) tally(isGold ? gold : predicted, key);
  return (key) => Math.max(gold.get(key) ?? 0, predicted.get(key) ?? 0);
}

function eventToolbar(entries, scores) {
  const totals = countsOf(entries, (each) => typeOf(each.event));
  const types = mostFirst(totals).map(([type]) => type).sort((a, b) => (b === "emergency") - (a === "emergency"));
  const ways = [...new Set(entries.flatMap((each) => toldAs(each.event)))].filter((way) => way !== "fact").sort();

  const plain = [
    inputControl("q", say("Search"), { type: "search", placeholder: say("A trigger or an argument") }),
    selectControl("match", say("Find"), [["", say("Events with any word")], ["all", say("Events with every word")], ["document", say("Texts with every word")]]),
    scoreControl(),
  ];
  const told = selectControl("told", say("Told as"));
  const error = selectControl("error", say("Errors"));
  const chips = chipsControl("type", say("Types"));
  const clear = clearControl(EVENT_FILTERS);
  const cell = h("div");

  function show(sifted) {
    for (const each of [...plain, clear]) each.show();
    const byType = eventCounts(sifted.but("type"), (event) => [typeOf(event)]);
    chips.show(types.map((type) => [type, byType(type)]));
    const byWay = eventCounts(sifted.but("told"), toldAs);
    told.show([["", say("Any")], ...["fact", ...ways].map((way) => [way, `${nameOf(way)} (${figure(byWay(way))})`])]);
    told.node.hidden = !ways.length && !address.get("told");
    if (!scores) return;
    error.show(errorOptions(sifted.but("error")));
    const chosen = address.get("cell");
    fill(cell, Boolean(chosen) && button({ class: "chosen", title: say("Remove this filter"), click: () => filterBy({ cell: "" }) }, scores.cells.get(chosen) ?? chosen, " ×"));
  }

  const node = h("section", { class: "card filters", "aria-label": say("Filters") },
    h("div", { class: "fields" }, plain.map((each) => each.node), told.node, scores && error.node, clear.node), chips.node, cell);
  return { node, show };
}
