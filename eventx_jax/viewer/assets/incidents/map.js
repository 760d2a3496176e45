// Coastlines and points, with no borders. Points that would overlap share a dot, until the map is zoomed in.

const MAP = {
  cell: 14, // pixels, within which points share a dot
  aspect: 0.85, // of a degree's width to its height
  narrowest: 40, // degrees in view at first, so that some coast shows
  closest: 60, // the greatest zoom
  labels: 12, // of the largest dots are named
  longestName: 20, // letters; a Chinese character says as much as three
};
const WORLD = { west: -180, east: 180, south: -60, north: 85 };

function extentOf(rows) {
  const extent = { west: Infinity, south: Infinity, east: -Infinity, north: -Infinity };
  for (const { longitude, latitude } of rows) {
    [extent.west, extent.east] = [Math.min(extent.west, longitude), Math.max(extent.east, longitude)];
    [extent.south, extent.north] = [Math.min(extent.south, latitude), Math.max(extent.north, latitude)];
  }
  return extent;
}

// At zoom 1 the world is as wide as the chart.
function viewOf(rows, width, height) {
  const { west, east, south, north } = rows.length ? extentOf(rows) : WORLD;
  const degrees = Math.max(1.1 * (east - west), (1.2 * (north - south) * width) / height / MAP.aspect, MAP.narrowest);
  return { center: [(west + east) / 2, (south + north) / 2], zoom: Math.max(360 / degrees, 1) };
}

// Those in view or near it, the largest first. Each lies at the commonest of its points.
function dotsOf(rows, { center, zoom }, width, measure) {
  const [span, cell] = [360 / zoom, (360 / zoom / width) * MAP.cell];
  const near = rows.filter((row) => Math.abs(row.longitude - center[0]) < span && Math.abs(row.latitude - center[1]) < span);
  const cells = grouped(near, (row) => Math.floor(row.longitude / cell) * 1e6 + Math.floor(row.latitude / cell));
  const dots = [...cells.values()].map((own) => {
    const [points, kinds] = [grouped(own, (row) => row.longitude * 1e6 + row.latitude), new Map()];
    for (const row of own) tally(kinds, groupOf(row.kind), 1 + (measure ? 1000 * (row[measure] ?? 0) : 0));
    const [chief] = [...points.values()].reduce((most, each) => (each.length > most.length ? each : most));
    return { rows: own, chief, places: points.size, group: mostFirst(kinds)[0][0], size: measure ? totalOf(own, measure).count : own.length };
  });
  return dots.sort((a, b) => b.size - a.size);
}

// Outside China, only a report's own words name a town: "Osaka, Japan", but neither "a clinic in Osaka" nor "Japan".
function pointName(row) {
  if (row.province) return placeName(row.city ?? row.province);
  const [words] = (row.place ?? "").split(",");
  const isName = words.length * (languageOf(words) === "zh" ? 3 : 1) <= MAP.longestName && !/^[a-z]/.test(words) && !namesOfPlace(row.country ?? "").includes(words);
  return isName ? words : "";
}

function dotSeries(dots, zoom) {
  const largest = Math.max(dots[0]?.size ?? 0, 6);
  const power = largest > 100 ? 1 / 3 : 1 / 2; // so that one catastrophe does not leave the rest alike
  const names = dots.slice(0, zoom > 3 ? MAP.labels : 0).map((each) => pointName(each.chief));
  const data = dots.map(({ chief, group, size }, rank) => ({
    value: [chief.longitude, chief.latitude],
    symbolSize: 5 + 17 * (size / largest) ** power,
    // A ring is a toll that is unknown.
    itemStyle: size === null ? { color: colour("var(--card)"), borderColor: labelColour(group), borderWidth: 1.2 } : { color: labelColour(group) },
    ...(names[rank] && names.indexOf(names[rank]) === rank && { label: { show: true } }),
  }));
  return {
    id: "dots", type: "scatter", coordinateSystem: "geo", data, progressive: 0,
    itemStyle: { opacity: 0.85, borderColor: colour("var(--card)"), borderWidth: 0.6 },
    label: { position: "right", distance: 3, opacity: 1, ...chartText(), fontSize: 11, color: colour("var(--ink)"), textBorderColor: colour("var(--card)"), textBorderWidth: 2, formatter: ({ dataIndex }) => names[dataIndex] },
    labelLayout: { hideOverlap: true },
  };
}

function mapCard() {
  const measure = h("select", { "aria-label": say("Size of the dots"), autocomplete: "off", change: () => address.set({ size: measure.value }) },
    h("option", { value: "" }, say("Size: incidents")), h("option", { value: "dead" }, say("Size: dead")));
  const tool = (sign, name, click) => button({ "aria-label": name, title: name, click }, sign);
  const zoomBy = (factor) => () => drawAt({ ...view, zoom: Math.min(Math.max(view.zoom * factor, 1), MAP.closest) });
  const tools = h("div", { class: "tools" }, measure,
    tool("+", say("Zoom in"), zoomBy(2)), tool("−", say("Zoom out"), zoomBy(0.5)), tool("⤢", say("Fit the points"), () => drawAt(fitted())));
  const card = chartCard("map", say("Map"), "canvas", tools);
  let [rows, dots, view, timer] = [[], [], null, null];
  const fitted = () => viewOf(rows, card.canvas.clientWidth, card.canvas.clientHeight);

  function drawAt(wanted) {
    const width = card.canvas.clientWidth;
    view = wanted;
    dots = dotsOf(rows, view, width, measure.value);
    const title = ({ chief, places }) => (chief.province ? chief.region : `${chief.region} ${pointName(chief)}`.trim()) + (places > 1 ? say(" and nearby") : "");
    card.draw({
      geo: {
        map: "land", ...view, aspectScale: MAP.aspect, boundingCoords: [[WORLD.west, WORLD.north], [WORLD.east, WORLD.south]],
        layoutCenter: ["50%", "50%"], layoutSize: width, silent: true, roamTrigger: "global",
        // The wheel scrolls the page, and so does a finger until the map is zoomed in.
        roam: (!matchMedia("(pointer: coarse)").matches || view.zoom > fitted().zoom) && "move",
        itemStyle: { areaColor: colour("var(--land)"), borderColor: colour("var(--coast)"), borderWidth: 0.6 },
      },
      tooltip: tooltip((position) => ({ title: title(dots[position]), rows: dots[position].rows }), "item"),
      series: [dotSeries(dots, view.zoom)],
    }, `${say("Map")}: ${counted("{0} incidents", rows.length)}`);
  }

  function pan(press) {
    const [east, north] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[press.key] ?? [];
    if (east === undefined || press.altKey || press.metaKey) return;
    press.preventDefault();
    drawAt({ ...view, center: [view.center[0] + (60 * east) / view.zoom, view.center[1] + (40 * north) / view.zoom] });
  }
  build(card.canvas, { tabindex: "0", keydown: pan }, []);

  card.onMade = (chart) => {
    echarts.registerMap("land", embedded("land"));
    chart.on("click", ({ dataIndex }) => {
      const { west, south, east, north } = extentOf(dots[dataIndex].rows);
      filterBy({ area: [west, south, east, north].join(",") });
    });
    chart.on("georoam", () => {
      clearTimeout(timer);
      timer = setTimeout(() => chart.isDisposed() || drawAt({ ...view, center: chart.getOption().geo[0].center }), 200);
    });
  };

  card.show = (passed) => {
    rows = passed.filter(hasPoint);
    measure.value = address.get("size") === "dead" ? "dead" : "";
    drawAt(fitted());
    fill(card.notes, noteButton("unplaced", say("Not on the map"), passed.length - rows.length, { area: "none" }),
      h("span", {}, measure.value ? say("A ring is an unknown toll.") : say("A dot is a town, region or country, not the scene.")));
  };
  return card;
}
