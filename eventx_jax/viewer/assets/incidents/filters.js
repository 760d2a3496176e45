// Which rows pass the filters in the address, and in what order.

const ROW_FILTERS = ["q", "kind", "place", "area", "from", "to", "dated", ...TOLLS];

// With what filtering needs worked out once.
function prepared(row) {
  const precision = precisionOf(row.date);
  const [first, last] = precision in UNIT_LENGTHS ? boundsOf(row.date) : [];
  const tolls = Object.fromEntries(TOLLS.map((name) => [name, tollOf(row, name)]));
  return { ...row, precision, first, last, tolls, steps: stepsOfRow(row), region: regionName(row) };
}

// A quote is a list of pieces: plain text, or a value's text followed by the names of its fields.
const quoteText = (quote) => quote.map((piece) => (typeof piece === "string" ? piece : piece[0])).join("");

// Whatever the page shows of a row, with its kind and place in both languages.
function searchText(row) {
  if (row.searchText === undefined) {
    const places = [row.country, row.province, row.city, row.county].filter(Boolean).flatMap(namesOfPlace);
    const sources = row.sources.flatMap((each) => [each.id, each.title, ...each.quotes.map(quoteText)]);
    row.searchText = folded([row.id, row.kind, ...namesOf(row.kind), ...places, row.place, row.cause, row.magnitude, ...sources].join("\n"));
  }
  return row.searchText;
}

// So that the first search is as quick as the rest.
function prepareSearch(rows, from = 0) {
  const batch = 250;
  rows.slice(from, from + batch).forEach(searchText);
  if (from + batch < rows.length) setTimeout(() => prepareSearch(rows, from + batch));
}

// `wanted` is "unknown", "0" for exactly none, or the least count.
function tollTest(name, wanted) {
  if (!wanted) return () => true;
  if (wanted === "unknown") return (row) => row[name] == null;
  if (wanted === "0") return (row) => tollState(row.tolls[name]) === "zero";
  return (row) => row[name] >= Number(wanted);
}

const chosenDays = () => ["from", "to"].map((name) => (isDay(address.get(name)) ? address.get(name) : ""));

// A row passes if all of its period lies within the days. The timeline counts those that this leaves out.
function dateTest() {
  const [[from, to], dated] = [chosenDays(), address.get("dated")];
  return (row) => (!dated || row.precision === dated) && (!from || row.first >= from) && (!to || row.last <= to);
}

// "none", or west,south,east,north in degrees
function areaTest(area) {
  if (!area) return () => true;
  if (area === "none") return (row) => !hasPoint(row);
  const [west, south, east, north] = area.split(",").map(Number);
  return (row) => row.longitude >= west && row.longitude <= east && row.latitude >= south && row.latitude <= north;
}

const hasPoint = (row) => row.latitude != null && row.longitude != null;

function rowTests() {
  const [words, kinds, steps] = [wordsOf(address.get("q")), address.all("kind"), stepsOf(address.get("place"))];
  return {
    kind: (row) => !kinds.length || kinds.includes(row.kind),
    place: (row) => liesIn(row, steps),
    area: areaTest(address.get("area")),
    date: dateTest(),
    ...Object.fromEntries(TOLLS.map((name) => [name, tollTest(name, address.get(name))])),
    words: (row) => words.every((word) => searchText(row).includes(word)),
  };
}

// By column. Each gives undefined for what is unknown, which comes last in either direction.
const SORT_KEYS = new Map(Object.entries({
  date: (row) => row.first,
  kind: (row) => nameOf(row.kind),
  place: (row) => row.region || row.place,
  ...Object.fromEntries(TOLLS.map((name) => [name, (row) => (row[name] == null ? undefined : row[name] + row.tolls[name].atLeast / 2)])),
  reports: (row) => row.sources.length,
}));

// In the address, -dead is the most dead first.
function chosenOrder() {
  const column = address.get("sort").replace(/^-/, "");
  return SORT_KEYS.has(column) ? { column, isDescending: address.get("sort").startsWith("-") } : { column: "date", isDescending: true };
}

function sortedRows(rows, { column, isDescending }) {
  const keys = rows.map(SORT_KEYS.get(column));
  // Only the distinct values are compared, as comparing names is slow.
  const distinct = [...new Set(keys)].filter((each) => each !== undefined);
  distinct.sort(typeof distinct[0] === "number" ? (a, b) => a - b : new Intl.Collator(LANGUAGE).compare);
  if (isDescending) distinct.reverse();
  const groups = new Map([...distinct, undefined].map((each) => [each, []]));
  rows.forEach((row, position) => groups.get(keys[position]).push(row));
  return [...groups.values()].flat();
}
