// The report: filters, totals, charts and the table, all of the same rows.

const FEW_ROWS = 4; // of which the table says more than the charts, and comes first

function reportView(items) {
  if (!items.length) return { node: h("p", { class: "card none results", tabindex: "-1" }, say("No incidents were found.")), draw() {}, close() {} };
  const rows = items.map(prepared);
  const [toolbar, totals, table] = [reportToolbar(rows), h("dl", { class: "totals" }), tableCard()];
  const [map, kinds, regions, timeline] = [mapCard(), barsCard("kinds", say("By kind")), barsCard("regions", ""), timelineCard()];
  const charts = [map, kinds, regions, timeline];
  let sifted, siftedBy;

  function drawCharts() {
    map.show(sifted.passed);
    kinds.show(kindBars(sifted.but("kind")));
    showRegions(regions, sifted.but("place"));
    timeline.show(sifted);
  }

  // Turning a page or opening a row leaves the charts, and the map's zoom, as they are.
  function draw() {
    const filters = JSON.stringify([...ROW_FILTERS, "size"].map(address.all));
    if (filters !== siftedBy) {
      [sifted, siftedBy] = [sift(rows, rowTests()), filters];
      drawCharts(); // first, since they measure the page, and it has not yet changed
      toolbar.show(sifted);
      fill(totals, totalCards(sifted.passed, rows));
    }
    table.show(sifted.passed);
  }

  const panels = [h("div", { class: "charts" }, charts.map((each) => each.node)), table.node];
  const node = h("div", { class: "report" }, toolbar.node, totals, rows.length <= FEW_ROWS ? panels.reverse() : panels,
    h("p", { class: "caution" }, say("A model read these from news reports, and can be wrong. Open a row to check it against its sources.")));
  const isOutgrown = ({ chart, canvas }) => chart && chart.getWidth() !== canvas.clientWidth;
  const sizes = new ResizeObserver(() => charts.some(isOutgrown) && drawCharts());
  const scheme = matchMedia("screen and (prefers-color-scheme: dark)");
  sizes.observe(node);
  scheme.onchange = () => {
    colours.clear();
    drawCharts();
  };
  prepareSearch(rows);

  function close() {
    sizes.disconnect();
    scheme.onchange = null;
    for (const each of charts) each.chart?.dispose();
  }
  return { node, draw, close };
}

function openReport() {
  const view = reportView(ITEMS);
  openPage(say("Incident report"), view.node, view.draw);
  document.querySelector(".opened")?.scrollIntoView({ block: "nearest" }); // a link may name a row
}
