// The report's filters and its totals.

const TOLL_STEPS = [1, 3, 10, 30, 100, 1000];

// Countries, and under each its provinces. Cities are listed only under the chosen province.
function placeOptions(rows) {
  const chosen = stepsOf(address.get("place"));
  const collator = new Intl.Collator(LANGUAGE);
  function under(some, steps) {
    const places = placesUnder(some, steps);
    if (steps.length && !hasKnownPlaces(places)) return [];
    const named = places.map(([path, count]) => ({ path, count, inner: stepsOf(path), name: lastStepName(stepsOf(path)) }));
    named.sort((a, b) => isUnknownPlace(a.path) - isUnknownPlace(b.path) || collator.compare(a.name, b.name));
    const divided = some.filter((row) => row.province);
    const withProvinces = new Set(divided.map((row) => row.country));
    return named.flatMap(({ path, count, inner, name }) => {
      const opens = inner.length === 1 ? withProvinces.has(path) : inner.length === 2 && path === chosen.slice(0, 2).join("/");
      return [[path, `${"\u2003".repeat(steps.length)}${name} (${figure(count)})`], ...(opens ? under(some, inner) : [])];
    });
  }
  return [["", say("Any")], ...under(rows, [])];
}

function tollControl(name) {
  const least = (count) => say("{0} or more", count);
  const options = [["", say("Any")], ...TOLL_STEPS.map((count) => [String(count), least(count)]), ["0", say("None")], ["unknown", say("Unknown")]];
  return selectControl(name, nameOf(name), options, least);
}

// The filters that only a chart sets, each as a button that removes it.
function chartFilters() {
  const [area, dated] = ["area", "dated"].map(address.get);
  const names = { area: area && (area === "none" ? say("Not on the map") : say("A point on the map")), dated: dated && (precisionNames().get(dated) ?? dated) };
  return Object.entries(names).filter(([, words]) => words).map(([name, words]) =>
    button({ class: "chosen", title: say("Remove this filter"), click: () => filterBy({ [name]: "" }) }, words, " ×"));
}

function reportToolbar(rows) {
  const totals = countsOf(rows, (row) => row.kind);
  const groups = [...new Set([...Object.keys(KIND_GROUPS), ...[...totals.keys()].map(groupOf)])];
  const kinds = mostFirst(totals).map(([kind]) => kind).sort((a, b) => groups.indexOf(groupOf(a)) - groups.indexOf(groupOf(b)));
  const search = inputControl("q", say("Search"), { type: "search", placeholder: say("Words, or a “phrase”") });
  const place = selectControl("place", nameOf("place"), [], pathName);
  const others = [
    inputControl("from", say("From"), { type: "date", max: "9999-12-31" }),
    inputControl("to", say("To"), { type: "date", max: "9999-12-31" }),
    ...TOLLS.map(tollControl),
    clearControl(ROW_FILTERS),
  ];
  const [chips, chosen] = [chipsControl("kind", say("Kinds")), h("div", { class: "bar" })];

  function show(sifted) {
    for (const each of [search, ...others]) each.show();
    place.show(placeOptions(sifted.but("place")));
    const counts = countsOf(sifted.but("kind"), (row) => row.kind);
    chips.show(kinds.map((kind) => [kind, counts.get(kind) ?? 0]));
    fill(chosen, chartFilters());
  }

  const node = h("section", { class: "card filters", "aria-label": say("Filters") },
    h("div", { class: "fields" }, [search, place, ...others].map((each) => each.node)), chips.node, chosen);
  return { node, show };
}

function totalCards(rows, all) {
  const card = (name, title, total, ...remark) =>
    h("div", { class: "card", "data-total": name }, h("dt", {}, title), h("dd", { class: "total" }, total), h("dd", { class: "remark" }, remark));
  const reports = new Set(rows.flatMap((row) => row.sources.map((source) => source.id))).size;
  const ofAll = rows.length < all.length && h("small", {}, " ", say("of {0}", all.length));
  const tollCard = (name) => {
    const total = totalOf(rows, name);
    const { exact, least, zero, unknown } = total.states;
    const parts = [[exact, say("exact in {0}", exact)], [least, say("a lower bound in {0}", least)], [zero, say("none in {0}", zero)], [unknown, say("unknown in {0}", unknown)]];
    return card(name, nameOf(name), tollFigure(total), parts.filter(([count]) => count).map(([, words]) => h("span", {}, words)));
  };
  return [card("incidents", say("Incidents"), [figure(rows.length), ofAll], counted("From {0} reports", reports)), TOLLS.map(tollCard)];
}
