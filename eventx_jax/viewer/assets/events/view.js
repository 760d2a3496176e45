// Documents and their events, one page at a time, so that thousands stay quick.

const LIST_WIDTH = 390; // of the events beside a text, as events.css has it
const NARROW = 760;

function partCard(part, entries, showing) {
  const { id, title, date } = part.item.gold ?? part.item;
  const which = part.count > 1 && say("Part {0} of {1}", part.number + 1, part.count);
  const details = [title && title !== id && id, date?.replace("T", " "), which].filter(Boolean).join(" · ");
  const side = (name, isGold) =>
    h("div", {}, h("p", { class: "side" }, name), passage(part, entries.filter((each) => each.isGold === isGold), showing));
  return h("article", { class: "card" },
    Boolean(id || title || details) && h("h2", {}, title ?? id, h("span", {}, details)),
    part.item.gold ? h("div", { class: "sides" }, side(say("Gold"), true), side(say("Predicted"), false)) : passage(part, entries, showing));
}

// How wide a chain under this part's text may be.
function roomFor(part, width) {
  const margins = 60; // with room for a scroll bar
  if (innerWidth <= NARROW) return width - margins;
  if (part.item.gold) return width / 2 - margins;
  return width - margins - (part.text.length < 300 ? 0 : LIST_WIDTH);
}

// `comparison` has the scores, if the items have gold.
function eventsView(items, comparison = null) {
  const parts = items.flatMap(partsOf);
  const entries = parts.flatMap((part) => part.entries);
  const scores = comparison && scoresPanel(comparison);
  const toolbar = eventToolbar(entries, scores);
  const [summary, elsewhere, upper, list, lower] = [h("span", { class: "summary", role: "status" }), h("span"), h("div"), h("div", { class: "list" }), h("div")];

  // A part with no event to show is left out, unless nothing is asked of events.
  function partsToShow(shown, words) {
    const ofEvents = ["type", "told", "score", "error", "cell"].some(address.get) || (words.length && address.get("match") !== "document");
    return parts.filter((part) => shown.has(part) || (!ofEvents && documentHas(part.item, words)));
  }

  function draw() {
    const words = wordsOf(address.get("q"));
    const sifted = sift(entries, eventTests());
    const shown = grouped(sifted.passed, (entry) => entry.part);
    const found = partsToShow(shown, words);
    const pages = pagesOf(found, (part) => shown.get(part) ?? []);
    const page = currentPage(pages.length);
    const showing = { isSure: scoresAtLeast(lowestScore()), isFound: (span) => words.some((word) => folded(span.text).includes(word)) };

    toolbar.show(sifted);
    scores?.show();
    const documents = new Set(found.map((part) => part.item)).size;
    const gold = sifted.passed.filter((each) => each.isGold).length;
    const events = scores ? say("{0} gold and {1} predicted", gold, sifted.passed.length - gold) : counted("{0} events", sifted.passed.length);
    summary.textContent = `${counted("{0} documents", documents)} · ${events}`;
    const inTexts = !found.length && words.length && address.get("match") !== "document" ? items.filter((item) => documentHas(item, words)).length : 0;
    fill(elsewhere, inTexts > 0 && button({ class: "plain", click: () => filterBy({ match: "document" }) }, say("Texts that have these words: {0}", inTexts)));
    fill(upper, pager(page, pages.length));
    fill(lower, pager(page, pages.length, upper));
    const width = list.clientWidth;
    fill(list, pages[page - 1].map((part) => partCard(part, shown.get(part) ?? [], { ...showing, room: roomFor(part, width) })),
      !found.length && h("p", { class: "none" }, items.length ? say("Nothing passes these filters") : say("No documents")));
    // What a filter has found may lie far down a text.
    if (EVENT_FILTERS.some(address.get)) list.querySelectorAll(".text mark:first-of-type").forEach(scrollWithinBox);
    drawnAt = innerWidth;
  }

  let drawnAt, timer;
  function resized() {
    clearTimeout(timer);
    timer = setTimeout(() => innerWidth !== drawnAt && draw(), 150);
  }
  addEventListener("resize", resized);
  const node = h("div", { class: "reader" }, scores?.node, toolbar.node,
    h("div", { class: "results", tabindex: "-1" }, h("div", { class: "bar" }, summary, elsewhere, upper), list, lower));
  return { node, draw, close: () => removeEventListener("resize", resized) };
}

function openEvents() {
  const isComparison = SETTINGS.mode === "comparison";
  const view = eventsView(ITEMS, isComparison ? SETTINGS : null);
  openPage(isComparison ? say("Gold against prediction") : say("Events"), view.node, view.draw);
}
