// What an open row shows: its values, how its tolls changed, and each report's sentences with the values marked.

const FIRST_SOURCES = 8;
const FIELD_HUES = { mentions: 300, time: 250, place: 160, dead: 25, injured: 75, missing: 200, cause: 120, magnitude: 330 };

function markedQuote(quote) {
  const pieces = quote.map((piece) => {
    if (typeof piece === "string") return piece;
    const [words, ...fields] = piece;
    const named = fields.filter((each) => each !== "mentions"); // the word that names the incident needs no tag
    return h("mark", { "--hue": FIELD_HUES[fields[0]], "data-field": named.map(nameOf).join(" · ") || null }, words);
  });
  return h("p", { lang: languageOf(quoteText(quote)) }, pieces);
}

function sourceItem(source) {
  const name = source.title ?? String(source.id);
  const tolls = TOLLS.filter((each) => source[each] != null).map((each) => h("span", {}, nameOf(each), " ", tollFigure(tollOf(source, each))));
  return h("li", {},
    h("div", { class: "source" },
      h("time", {}, source.date ? shownDate(source.date) : say("No date")),
      source.url ? h("a", { href: source.url, title: source.url, target: "_blank", rel: "noopener noreferrer" }, name) : h("b", {}, name),
      source.title && h("span", {}, String(source.id)),
      h("span", { class: "given" }, tolls)),
    h("blockquote", {}, source.quotes.map(markedQuote)));
}

function sourceList(sources) {
  const list = h("ol", { class: "sources" }, sources.slice(0, FIRST_SOURCES).map(sourceItem));
  function showAll() {
    build(list, {}, sources.slice(FIRST_SOURCES).map(sourceItem));
    build(list.children[FIRST_SOURCES], { tabindex: "-1" }, []).focus();
    more.remove();
  }
  const more = sources.length > FIRST_SOURCES && button({ class: "plain", click: showAll }, say("Show all {0} reports", sources.length));
  return [list, more];
}

function histories(row) {
  const step = (each) => h("li", {}, tollFigure(each), h("time", {}, each.date ? shownDate(each.date) : say("No date")));
  const lines = TOLLS.map((name) => [name, tollHistory(row.sources, name)]).filter(([, steps]) => steps.length);
  return row.sources.length > 1 && lines.length > 0 && [
    h("h3", {}, say("Tolls, from report to report")),
    h("dl", { class: "history" }, lines.map(([name, steps]) => [h("dt", {}, nameOf(name)), h("dd", {}, h("ol", { "data-toll": name }, steps.map(step)))])),
  ];
}

function evidence(row) {
  const facts = [
    [say("Region"), [row.province && placeName(row.country ?? ""), row.region].filter(Boolean).join(" ")],
    [nameOf("place"), row.place],
    [say("Coordinates"), hasPoint(row) && `${row.latitude}, ${row.longitude}`],
    [nameOf("cause"), row.cause],
    [nameOf("magnitude"), row.magnitude],
    [say("Score"), row.score?.toFixed(2)],
    [say("Row id"), row.id],
  ];
  return h("div", { class: "evidence" },
    h("div", {}, h("h3", {}, row.sources.length > 1 ? say("Reports, latest first") : say("Report")), sourceList(row.sources)),
    h("div", {}, histories(row), h("h3", {}, say("Details")),
      h("dl", {}, facts.filter(([, value]) => value).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]))));
}
