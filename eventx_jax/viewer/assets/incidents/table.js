// The table of incidents, one page at a time. A row opens to its evidence.

const PAGE_ROWS = 25;

function columnHeader(column, name, order) {
  const isSorted = order.column === column;
  const descends = isSorted ? !order.isDescending : column !== "kind" && column !== "place";
  const click = () => filterBy({ sort: (descends ? "-" : "") + column });
  return h("th", { scope: "col", "data-column": column, "aria-sort": isSorted && (order.isDescending ? "descending" : "ascending") },
    button({ "data-key": `sort-${column}`, click }, name));
}

// The sentence that holds the most values stands for the row.
function gistOf(row) {
  const marks = (quote) => quote.filter((piece) => typeof piece !== "string").length;
  const [source] = row.sources;
  return source.title ?? quoteText(source.quotes.reduce((best, each) => (marks(each) > marks(best) ? each : best)));
}

// Outside China a row has no divisions, so the report's own words follow its country.
function whereOf(row) {
  if (!row.region) return row.place ?? UNKNOWN;
  return [row.region, !row.province && row.place && row.place !== row.region && h("span", {}, row.place)];
}

function tableRows(row) {
  const opened = address.all("open");
  const isOpen = opened.includes(row.id);
  // Dragging to copy some text is no click.
  const click = ({ target }) => (target.closest("button") || getSelection().isCollapsed) && address.set({ open: toggled(opened, row.id) }, "open");
  const tollCell = (name) => h("td", { class: name, "data-name": nameOf(name) }, tollFigure(row.tolls[name]));
  const described = [row.date ? shownDate(row.date) : say("No date"), nameOf(row.kind), row.region].filter(Boolean).join(", ");
  return [
    h("tr", { class: isOpen ? "row open" : "row", click },
      h("td", { class: "date" }, button({ "data-key": `row-${row.id}`, "aria-expanded": String(isOpen), "aria-label": described }, shownDate(row.date))),
      h("td", {}, h("span", { class: "kind", "--hue": hueOf(row.kind) }, nameOf(row.kind))),
      h("td", { class: "place" }, h("div", {}, whereOf(row))),
      h("td", { class: "gist" }, h("div", { lang: languageOf(gistOf(row)) }, gistOf(row))),
      TOLLS.map(tollCell),
      h("td", { class: "reports", "data-name": say("Reports") }, figure(row.sources.length))),
    isOpen && h("tr", { class: "opened" }, h("td", { colspan: 8 }, evidence(row))),
  ];
}

function tableCard() {
  let rows = [];
  const [summary, upper, lower, head, body] = [h("span", { class: "summary", role: "status" }), h("div"), h("div"), h("thead"), h("tbody")];
  const download = button({ class: "download", click: () => downloadRows(rows) }, say("Download CSV"));
  const empty = h("p", { class: "none" }, say("Nothing passes these filters"));
  const key = h("p", { class: "key" },
    h("span", {}, h("span", { class: "toll unknown" }, UNKNOWN), " ", say("unknown")),
    h("span", {}, h("span", { class: "toll zero" }, "0"), " ", say("reported as none")),
    h("span", {}, h("span", { class: "toll least" }, "12+"), " ", say("at least 12")));

  function show(passed) {
    const order = chosenOrder();
    rows = sortedRows(passed, order);
    const pages = Math.ceil(rows.length / PAGE_ROWS);
    const page = currentPage(pages);
    const header = (column, name) => columnHeader(column, name, order);
    summary.textContent = counted("{0} incidents", rows.length);
    empty.hidden = rows.length > 0;
    fill(upper, pager(page, pages));
    fill(lower, pager(page, pages, upper));
    fill(head, h("tr", {}, header("date", say("Date")), header("kind", say("Kind")), header("place", nameOf("place")),
      h("th", { scope: "col", "data-column": "gist" }, say("Latest report")), TOLLS.map((name) => header(name, nameOf(name))), header("reports", say("Reports"))));
    fill(body, rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map(tableRows));
  }

  const node = h("section", { class: "card results incidents", tabindex: "-1" },
    h("div", { class: "bar" }, h("h2", { class: "unseen" }, say("Table")), summary, upper, download),
    h("table", {}, head, body), empty, h("div", { class: "bar" }, key, lower));
  return { node, show };
}
