// What the charts share. ECharts draws them, in the page's own colours.

const colours = new Map();
let palette;

// ECharts reads neither the page's variables nor oklch(), so a canvas turns each colour into rgb().
function colour(written) {
  if (!colours.has(written)) {
    const style = getComputedStyle(document.documentElement);
    palette ??= h("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });
    palette.fillStyle = written.replace(/var\((--\w+)\)/g, (_, name) => style.getPropertyValue(name));
    palette.fillRect(0, 0, 1, 1);
    colours.set(written, `rgb(${palette.getImageData(0, 0, 1, 1).data.slice(0, 3).join(",")})`);
  }
  return colours.get(written);
}

const labelColour = (label) => colour(`oklch(var(--edge) ${hueOf(label)})`);
const chartText = () => ({ color: colour("var(--soft)"), fontSize: 12, fontFamily: getComputedStyle(document.body).fontFamily });

// A tooltip is built of elements. ECharts would parse a string as HTML.
function tooltip(rowsAt, trigger) {
  return {
    trigger, confine: true, transitionDuration: 0, axisPointer: { type: "shadow" },
    backgroundColor: colour("var(--card)"), borderColor: colour("var(--border)"), textStyle: { ...chartText(), color: colour("var(--ink)") },
    formatter(pointed) {
      const { title, rows } = rowsAt([pointed].flat()[0].dataIndex);
      const tolls = TOLLS.map((name) => h("span", {}, nameOf(name), " ", tollFigure(totalOf(rows, name))));
      const kinds = mostFirst(countsOf(rows, (row) => row.kind)).slice(0, 3).map(([kind, count]) => `${nameOf(kind)} ${figure(count)}`);
      return h("div", { class: "tip" }, h("b", {}, title), h("div", {}, counted("{0} incidents", rows.length)), rows.length > 0 && [h("div", {}, kinds.join(" · ")), h("div", { class: "tolls" }, tolls)]);
    },
  };
}

// A card with a chart in it. The chart is made when it is first drawn, since it needs its size.
function chartCard(name, title, renderer, tools = null) {
  const [canvas, notes, heading] = [h("div", { class: "chart", role: "img" }), h("div", { class: "notes" }), h("h2", {}, title)];
  const card = {
    node: h("section", { class: `card ${name}` }, h("div", { class: "bar" }, heading, tools), canvas, notes),
    heading, canvas, notes, chart: null,
    onMade: () => {},
    draw(option, description) {
      if (!card.chart) {
        card.chart = echarts.init(canvas, null, { renderer });
        card.onMade(card.chart);
      }
      if (card.chart.getWidth() !== canvas.clientWidth || card.chart.getHeight() !== canvas.clientHeight) card.chart.resize();
      card.chart.setOption({ animation: false, textStyle: chartText(), ...option }, { replaceMerge: ["series"] });
      canvas.setAttribute("aria-label", description);
    },
  };
  return card;
}

// A click anywhere in a bar's lane counts, so that the shortest can be hit too. `axis` is 0 for x, and 1 for y.
function onLaneClick(chart, axis, clicked) {
  chart.getZr().on("click", ({ offsetX, offsetY }) => {
    const point = [axis === 1 ? 0.7 * chart.getWidth() : offsetX, offsetY]; // a lane across includes its name
    if (chart.containPixel("grid", point)) clicked(chart.convertFromPixel("grid", point)[axis]);
  });
}

// Counts rows that a chart cannot draw, and leads to them.
const noteButton = (key, words, count, changes) =>
  count > 0 && button({ class: "plain", "data-key": key, click: () => filterBy(changes) }, say("{0}: {1}", words, count));
