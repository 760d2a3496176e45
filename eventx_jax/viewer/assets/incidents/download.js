// The rows as CSV. The columns, and the care of formulas, are those of formats/tables/delimited.py.

const TOLL_COLUMNS = TOLLS.flatMap((name) => [name, `${name}_at_least`]);
const CSV_COLUMNS = ["id", "kind", "date", "country", "province", "city", "county", "latitude", "longitude", "place", ...TOLL_COLUMNS, "cause", "magnitude", "score"];
const FORMULA = /^(?:[\t\r\n]|[\s\x1c-\x1f\x85]*[=+\-@＝＋－＠])/; // =1+1
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/; // -70.5
const CELL_UNITS = 32000; // Excel spills a longer cell into further rows

// The page's data leaves out what is null or false.
function cellValue(owner, column) {
  const toll = column.replace(/_at_least$/, "");
  if (owner[toll] == null) return null;
  return toll === column ? owner[column] : Boolean(owner[column]);
}

// Every cell is quoted, so that a spreadsheet that splits at semicolons does not find a formula inside one.
function csvCell(value) {
  const whole = String(value ?? "");
  const text = whole.length > CELL_UNITS ? `${whole.slice(0, CELL_UNITS)}…` : whole;
  const safe = FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
  return `"${safe.replaceAll('"', '""')}"`;
}

// As JSON. The latest come first, and as many as a cell holds.
function sourcesCell(row) {
  const kept = [];
  let units = 1;
  for (const source of row.sources) {
    const values = ["id", "date", ...TOLL_COLUMNS].map((column) => [column, cellValue(source, column)]);
    const written = JSON.stringify({ ...Object.fromEntries(values), sentence: source.quotes.map(quoteText).join(" … ") });
    units += written.length + 1;
    if (units > CELL_UNITS) break;
    kept.push(written);
  }
  return `[${kept.join(",")}]`;
}

function downloadRows(rows) {
  const cells = rows.map((row) => [...CSV_COLUMNS.map((column) => cellValue(row, column)), row.sources.length, sourcesCell(row)]);
  const lines = [[...CSV_COLUMNS, "reports", "sources"], ...cells].map((line) => `${line.map(csvCell).join(",")}\r\n`);
  // Without the mark, Excel reads UTF-8 as the local code page.
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  h("a", { href, download: "incidents.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
