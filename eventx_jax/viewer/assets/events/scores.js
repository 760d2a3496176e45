// Scores and confusion matrices, above a comparison with gold. Each cell of a matrix leads to its cases.

const errorNames = () => new Map([
  ["any", say("Any error")], ["missed", say("Missed event")], ["spurious", say("Spurious event")], ["type", say("Wrong type")],
  ["negation", say("Wrong negation")], ["attribute", say("Wrong attribute")], ["missed_argument", say("Missed argument")],
  ["spurious_argument", say("Spurious argument")], ["relation", say("Wrong relation")],
]);

const scoreTable = (title, header, rows, kind) =>
  h("section", { class: "card", tabindex: "0", "aria-label": title }, h("h2", {}, title),
    h("table", { class: kind },
      h("tr", {}, h("td"), header.map((name) => h("th", { scope: "col" }, h("span", {}, name)))),
      rows.map(([name, ...cells]) => h("tr", {}, h("th", { scope: "row" }, name), cells))));

// Null stands for no such span on that side.
const goldName = (label) => (label === null ? say("spurious") : nameOf(label));
const predictedName = (label) => (label === null ? say("missed") : nameOf(label));
const cellName = (gold, predicted) => say("Gold: {0}; predicted: {1}", gold === null ? "—" : nameOf(gold), predicted === null ? "—" : nameOf(predicted));

function followCell(cell) {
  const isChosen = address.get("cell") === cell;
  filterBy({ ...clearing(EVENT_FILTERS), cell: !isChosen && cell });
  if (isChosen) return;
  document.querySelector(".results").focus({ preventScroll: true });
  document.querySelector(".filters").scrollIntoView();
}

function matrix(row, cells) {
  const named = new Set(cells.flatMap(([gold, predicted]) => [gold, predicted]));
  const labels = [...[...named].filter((each) => each !== null).sort(), null];
  const counts = new Map(labels.map((label) => [label, new Map()]));
  for (const [gold, predicted, count] of cells) counts.get(gold).set(predicted, count);
  const rows = labels.map((gold) => {
    const total = [...counts.get(gold).values()].reduce((sum, count) => sum + count, 0);
    return [goldName(gold), ...labels.map((predicted) => {
      const [count, cell] = [counts.get(gold).get(predicted), JSON.stringify([row, gold, predicted])];
      if (!count) return h("td");
      return h("td", { "--hue": gold === predicted ? 150 : 25, "--share": `${10 + (40 * count) / total}%` },
        button({ "data-cell": cell, "aria-label": `${count}. ${cellName(gold, predicted)}`, click: () => followCell(cell) }, String(count)));
    })];
  });
  const title = row === "type" ? say("By type: gold down, predicted across") : say("By role: gold down, predicted across");
  const table = scoreTable(title, labels.map(predictedName), rows, "matrix");
  return asOneTabStop(table, [...table.querySelectorAll("button")]);
}

function scoresPanel({ name, scores, matrices }) {
  const rows = Object.entries(scores).map(([row, each]) =>
    [say(row), ...[each.p.toFixed(1), each.r.toFixed(1), each.f1.toFixed(1), figure(each.gold)].map((cell) => h("td", {}, cell))]);
  const node = h("div", { class: "scores" },
    scoreTable(say("Exact span, on {0}", name), ["P", "R", "F1", say("Gold")], rows),
    Object.entries(matrices).map(([row, cells]) => matrix(row, cells)));
  function show() {
    for (const each of node.querySelectorAll("[data-cell]")) each.setAttribute("aria-pressed", each.dataset.cell === address.get("cell"));
  }
  // For the filter that names the chosen cell.
  const cells = Object.entries(matrices).flatMap(([row, each]) =>
    each.map(([gold, predicted, count]) => [JSON.stringify([row, gold, predicted]), `${cellName(gold, predicted)} (${figure(count)})`]));
  return { node, show, cells: new Map(cells) };
}
