// Incidents by day, month or year. Whatever it cannot draw is counted under it.

const MOST_DAYS = { day: 190, month: 3660, year: 73000 }; // that a chart in each unit spans
const OUTLYING = 3; // times the span of the middle half of the rows

// News recalls old disasters, and one of 1906 must not squeeze this year's into a single bar.
function daysToDraw(rows) {
  const dated = rows.filter((row) => row.first);
  if (!dated.length) return null;
  const [from, to] = chosenDays();
  const firsts = dated.map((row) => row.first).sort();
  const [early, late] = [0.25, 0.75].map((share) => timeOf(firsts[Math.round(share * (firsts.length - 1))]));
  const reach = from && to ? Infinity : Math.max(OUTLYING * (late - early), 31 * DAY);
  const near = dated.filter((row) => timeOf(row.first) >= early - reach && timeOf(row.first) <= late + reach);
  const last = from && to ? to : near.reduce((most, row) => (row.last > most ? row.last : most), "");
  const first = from && to ? from : near.reduce((least, row) => (row.first < least ? row.first : least), last);
  return [dayAt(Math.max(timeOf(first), timeOf(last) - MOST_DAYS.year * DAY)), last];
}

// The finest unit that fits, unless most of the rows are too vague for it.
function unitFor(rows, [first, last]) {
  const days = (timeOf(last) - timeOf(first)) / DAY;
  const dated = rows.filter((row) => row.first);
  const suits = (unit) => days <= MOST_DAYS[unit] && 2 * dated.filter((row) => row.date.length >= UNIT_LENGTHS[unit]).length >= dated.length;
  return ["day", "month"].find(suits) ?? "year";
}

// `rows` pass every filter but the dates', so those that the dates leave out for being vague are counted too.
function undrawnNotes(rows, periods, unit) {
  const [[from, to], passes] = [chosenDays(), dateTest()];
  const mayBeWithin = (row) => !row.first || ((!from || row.last >= from) && (!to || row.first <= to));
  const isVague = (row) => !row.first || row.date.length < UNIT_LENGTHS[unit];
  const vague = countsOf(rows.filter((row) => mayBeWithin(row) && (isVague(row) || (!address.get("dated") && !passes(row)))), (row) => row.precision);
  const notes = [...precisionNames()].map(([dated, words]) => noteButton(dated, words, vague.get(dated), { dated, from: "", to: "" }));
  if (!periods.length) return notes;
  const [first, last] = [boundsOf(periods[0])[0], boundsOf(periods.at(-1))[1]];
  const drawable = rows.filter((row) => passes(row) && !isVague(row));
  const [earlier, later] = [drawable.filter((row) => row.first < first).length, drawable.filter((row) => row.last > last).length];
  return [
    earlier > 0 && noteButton("earlier", say("Before {0}", periods[0]), earlier, { to: dayAt(timeOf(first) - DAY) }),
    later > 0 && noteButton("later", say("After {0}", periods.at(-1)), later, { from: dayAt(timeOf(last) + DAY) }),
    ...notes,
  ];
}

function timelineCard() {
  const legend = h("div", { class: "legend" });
  const card = chartCard("timeline", "", "svg", legend);
  let periods = [];
  card.onMade = (chart) => onLaneClick(chart, 0, (position) => {
    if (!periods[position]) return;
    const [from, to] = boundsOf(periods[position]);
    filterBy({ from, to });
  });

  card.show = (sifted) => {
    const days = daysToDraw(sifted.passed);
    const unit = days ? unitFor(sifted.passed, days) : "day";
    periods = days ? periodsBetween(...days, unit) : [];
    const byPeriod = grouped(sifted.passed.filter((row) => row.first), (row) => row.date.slice(0, UNIT_LENGTHS[unit]));
    const lanes = periods.map((period) => byPeriod.get(period) ?? []);
    const counts = lanes.map((rows) => countsOf(rows, (row) => groupOf(row.kind)));
    const present = new Set(sifted.passed.map((row) => groupOf(row.kind)));
    const groups = [...new Set([...Object.keys(KIND_GROUPS), ...present])].filter((group) => present.has(group));
    const title = { day: say("By day"), month: say("By month"), year: say("By year") }[unit];
    // Labels are spaced by their width, as ECharts would let them touch.
    const labelEvery = Math.ceil((periods.length * (8 * UNIT_LENGTHS[unit] + 24)) / Math.max(card.canvas.clientWidth - 60, 1)) || 1;

    card.heading.textContent = title;
    card.draw({
      grid: { left: 44, right: 16, top: 10, bottom: 22, outerBoundsMode: "none" },
      xAxis: { type: "category", data: periods, axisTick: { show: false }, axisLine: { lineStyle: { color: colour("var(--border)") } }, axisLabel: { ...chartText(), interval: labelEvery - 1 } },
      yAxis: { type: "value", minInterval: 1, splitNumber: 3, splitLine: { lineStyle: { color: colour("var(--line)") } }, axisLabel: chartText() },
      tooltip: tooltip((position) => ({ title: periods[position], rows: lanes[position] }), "axis"),
      series: groups.map((group, position) => ({
        id: `group${position}`, type: "bar", stack: "all", barMaxWidth: 36, barCategoryGap: "22%", emphasis: { disabled: true },
        itemStyle: { color: labelColour(group) }, data: counts.map((each) => each.get(group) ?? null),
      })),
    }, days ? `${title}: ${periods[0]} – ${periods.at(-1)}` : title);
    fill(legend, groups.map((group) => h("span", { class: "kind", "--hue": hueOf(group) }, nameOf(group))));
    const notes = undrawnNotes(sifted.but("date"), periods, unit).filter(Boolean);
    fill(card.notes, notes.length > 0 && h("span", {}, say("Not drawn")), notes);
  };
  return card;
}
