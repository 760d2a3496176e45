// Scores and confusion matrices, above a comparison with gold.

const table = (title, header, rows, kind) =>
  h("figure", {}, h("figcaption", {}, title),
    h("table", { class: kind }, h("tr", {}, header.map((name) => h("th", { scope: "col" }, h("span", {}, name)))),
      rows.map(([name, ...cells]) => h("tr", {}, h("th", { scope: "row" }, name), cells))));

function matrix(row, cells) {
  const labels = [...[...new Set(cells.flatMap(([gold, predicted]) => [gold, predicted]))].filter((each) => each !== null).sort(), null];
  const counts = new Map(labels.map((label) => [label, new Map()]));
  for (const [gold, predicted, count] of cells) counts.get(gold).set(predicted, count);
  const rows = labels.map((gold) => {
    const total = [...counts.get(gold).values()].reduce((sum, count) => sum + count, 0);
    return [gold ?? "spurious", ...labels.map((predicted) => {
      const count = counts.get(gold).get(predicted) ?? 0;
      return h("td", { "--hue": gold === predicted ? 150 : 25, "--share": `${count && 12 + (60 * count) / total}%` }, count ? String(count) : "");
    })];
  });
  return table(`By ${row}: gold down, predicted across`, ["", ...labels.map((label) => label ?? "missed")], rows, "matrix");
}

function report({ name, scores, matrices }) {
  const rows = Object.entries(scores).map(([row, each]) =>
    [row, ...[each.p.toFixed(1), each.r.toFixed(1), each.f1.toFixed(1), String(each.gold)].map((cell) => h("td", {}, cell))]);
  return h("section", { class: "report" },
    table(`Exact span, on ${name}`, ["", "P", "R", "F1", "gold"], rows),
    Object.entries(matrices).map(([row, cells]) => matrix(row, cells)));
}
