// Counts by kind and by region. Each chart shows the rows that pass every filter but its own.

const MOST_BARS = 12;

// The largest, and the chosen wherever they rank. The rest share one line, so that the counts add up.
function fewest(bars) {
  if (bars.length <= MOST_BARS) return bars;
  const ranked = [...bars.filter((each) => each.isChosen || each.isUnknown), ...bars];
  const kept = new Set([...new Set(ranked)].slice(0, MOST_BARS - 1));
  const rest = bars.filter((each) => !kept.has(each));
  const others = { name: say("{0} others", rest.length), rows: rest.flatMap((each) => each.rows), colour: "transparent", isRest: true };
  return [...bars.filter((each) => kept.has(each) && !each.isUnknown), others, ...bars.filter((each) => kept.has(each) && each.isUnknown)];
}

// `show` takes bars, each with a name, rows, a colour, and the `changes` that a click on it makes.
function barsCard(name, title) {
  const card = chartCard(name, title, "svg");
  let bars = [];
  card.onMade = (chart) => onLaneClick(chart, 1, (position) => bars[position]?.changes && filterBy(bars[position].changes));
  card.show = (all) => {
    bars = fewest(all);
    const anyChosen = bars.some((each) => each.isChosen);
    // The rest have a count and no bar, which would dwarf the others.
    const data = bars.map((each) => ({ value: each.isRest ? 0 : each.rows.length, itemStyle: { color: each.colour, opacity: anyChosen && !each.isChosen ? 0.35 : 1 } }));
    const unused = (MOST_BARS - Math.max(bars.length, 1)) / MOST_BARS;
    card.draw({
      grid: { left: 112, right: 46, top: 2, bottom: `${100 * unused}%`, outerBoundsMode: "none" },
      xAxis: { type: "value", show: false, max: "dataMax" },
      yAxis: {
        type: "category", inverse: true, data: bars.map((each) => each.name), axisLine: { show: false }, axisTick: { show: false },
        axisLabel: { ...chartText(), color: colour("var(--ink)"), interval: 0, width: 104, overflow: "truncate" },
      },
      tooltip: tooltip((position) => ({ title: bars[position].name, rows: bars[position].rows }), "axis"),
      series: [{
        id: "bars", type: "bar", data, barMaxWidth: 14, barMinHeight: 2, itemStyle: { borderRadius: 3 }, emphasis: { disabled: true },
        label: { show: true, position: "right", ...chartText(), opacity: 1, formatter: ({ dataIndex }) => figure(bars[dataIndex].rows.length) },
      }],
    }, bars.map((each) => `${each.name} ${each.rows.length}`).join(", ") || title);
  };
  return card;
}

function kindBars(rows) {
  const chosen = address.all("kind");
  const kinds = [...grouped(rows, (row) => row.kind)].sort(([one, some], [other, more]) => more.length - some.length || (one < other ? -1 : 1));
  return kinds.map(([kind, own]) =>
    ({ name: nameOf(kind), rows: own, colour: labelColour(kind), isChosen: chosen.includes(kind), changes: { kind: toggled(chosen, kind) } }));
}

// Whose parts to show: the chosen place's if it has any, or else its parent's. One country alone shows its provinces.
function regionLevel(rows) {
  const steps = stepsOf(address.get("place"));
  if (steps.length) return hasKnownPlaces(placesUnder(rows, steps)) ? steps : steps.slice(0, -1);
  const countries = placesUnder(rows, []).map(([path]) => path);
  return countries.length === 1 && hasKnownPlaces(placesUnder(rows, countries)) ? countries : [];
}

function showRegions(card, rows) {
  const [steps, chosen] = [regionLevel(rows), address.get("place")];
  const within = grouped(rows.filter((row) => liesIn(row, steps)), (row) => row.steps[steps.length]);
  card.show(placesUnder(rows, steps).map(([path]) => ({
    name: lastStepName(stepsOf(path)),
    rows: within.get(stepsOf(path).at(-1)) ?? [],
    colour: colour(isUnknownPlace(path) ? "var(--coast)" : "var(--region)"),
    isChosen: path === chosen,
    isUnknown: isUnknownPlace(path),
    changes: { place: path === chosen ? steps.join("/") : path },
  })));
  card.heading.textContent = steps.length ? say("In {0}", pathName(steps.join("/"))) : say("By country or region");
  const wider = stepsOf(chosen).slice(0, -1).join("/");
  fill(card.notes, Boolean(chosen) && button({ class: "plain", "data-key": "wider", click: () => filterBy({ place: wider }) }, "← ", pathName(wider) || say("All places")));
}
