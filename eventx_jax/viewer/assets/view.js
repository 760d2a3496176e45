// The page: filters, and one page of documents at a time, so that thousands stay quick.

const PAGE = { documents: 20, characters: 60000 };
const { settings, items } = JSON.parse(document.getElementById("data").textContent);
const filters = { hidden: new Set(), lowest: 0, words: "", errors: false, told: "", page: 0 };
const [list, chips, summary] = [h("main"), h("div", { class: "chips" }), h("span", { class: "summary", role: "status" })];
const told = h("select", { change: ({ target }) => draw({ told: target.value }) });

const sidesOf = (item) => (item.gold ? [item.gold, item] : [item]);
const toldAs = (event) => [event.negated && "negated", event.modality, isFact(event) && "fact"].filter(Boolean).map(String);
const shows = (event) =>
  !filters.hidden.has(typeOf(event)) && (event.score ?? 1) >= filters.lowest && (!filters.told || toldAs(event).includes(filters.told));
const isWrong = (event) => event.wrong || event.wrong_type || event.arguments.some((each) => each.wrong);

function matches(item) {
  const events = sidesOf(item).flatMap((side) => side.events.filter(shows));
  if (filters.errors && !events.some(isWrong)) return false;
  if (items.length > 1 && !events.length && (filters.hidden.size || filters.lowest || filters.told)) return false;
  return !filters.words || [item.text, item.id, item.title].some((each) => each?.toLowerCase().includes(filters.words));
}

function card(item) {
  const { id, title, date } = item.gold ?? item;
  const side = (name, each, fault) => h("div", {}, h("h3", {}, name), passage(each, shows, filters.lowest, fault));
  return h("article", {},
    Boolean(id || title || date) && h("h2", {}, title ?? id, h("span", {}, [title && title !== id && id, date?.replace("T", " ")].filter(Boolean).join(" · "))),
    item.gold
      ? h("div", { class: "sides" }, side("Gold", item.gold, "missed"), side("Predicted", item, "spurious"))
      : passage(item, shows, filters.lowest));
}

function draw(changes) {
  Object.assign(filters, { page: 0 }, changes);
  const found = items.filter(matches);
  const pages = [[]];
  let characters = 0;
  for (const item of found) {
    if (pages.at(-1).length === PAGE.documents || characters > PAGE.characters) [characters] = [0, pages.push([])];
    pages.at(-1).push(item);
    characters += item.text.length;
  }
  const events = found.reduce((sum, item) => sum + item.events.filter(shows).length, 0);
  summary.textContent = items.length ? `${counted(found.length, "document")} · ${counted(events, "event")}` : "";
  const turn = (name, page) => h("button", { type: "button", disabled: !pages[page], click: () => (draw({ page }), list.scrollIntoView()) }, name);
  list.replaceChildren();
  build(list, {}, [
    pages[filters.page].map(card),
    !found.length && settings.mode !== "server" && h("p", { class: "none" }, items.length ? "Nothing passes these filters" : "No documents"),
    pages.length > 1 && h("nav", {}, turn("Previous", filters.page - 1), `Page ${filters.page + 1} of ${pages.length}`, turn("Next", filters.page + 1)),
  ]);
}

function start() {
  const counts = new Map();
  for (const item of items) {
    for (const side of sidesOf(item)) for (const event of side.events) counts.set(typeOf(event), (counts.get(typeOf(event)) ?? 0) + (side === item));
  }
  const types = [...counts.keys()].sort((a, b) => (b === "emergency") - (a === "emergency") || counts.get(b) - counts.get(a));
  const toggle = (type) => ({ currentTarget }) => {
    currentTarget.setAttribute("aria-pressed", filters.hidden.delete(type) || !filters.hidden.add(type));
    draw();
  };
  const ways = new Set(items.flatMap(sidesOf).flatMap((side) => side.events.flatMap(toldAs)));
  ways.delete("fact");
  told.replaceChildren(h("option", { value: "" }, "anything"), ...["fact", ...[...ways].sort()].map((way) => h("option", { value: way }, way)));
  told.parentNode.hidden = !ways.size;
  filters.told = "";
  filters.hidden.clear();
  chips.replaceChildren(...types.map((type) =>
    h("button", { type: "button", "aria-pressed": "true", "--hue": hueOf(type), click: toggle(type) }, type, h("span", {}, String(counts.get(type))))));
  draw();
}

function pasteForm() {
  const text = h("textarea", { required: true, rows: 5, placeholder: "Paste a text", "aria-label": "Text" });
  const [date, token, problem] = [h("input", { type: "date" }), h("input", { type: "password" }), h("span", { class: "problem", role: "alert" })];
  const tokenField = h("label", { hidden: true }, "Token", token);
  async function submit(event) {
    event.preventDefault();
    problem.textContent = "";
    try {
      const headers = { "Content-Type": "application/json", ...(token.value && { Authorization: `Bearer ${token.value}` }) };
      const body = JSON.stringify({ text: text.value, ...(date.value && { date: date.value }) });
      const reply = await fetch("extract", { method: "POST", headers, body });
      const result = await reply.json();
      if (reply.status === 401) tokenField.hidden = false;
      if (!reply.ok) throw new Error(result.detail);
      items.splice(0, items.length, result);
      start();
    } catch (error) {
      problem.textContent = error.message;
    }
  }
  return h("form", { submit }, text, h("div", {}, h("button", {}, "Find events"), h("label", {}, "Date of the report", date), tokenField, problem));
}

const lowestShown = h("output", {}, "0.00");
document.body.className = settings.mode;
build(document.body, {}, [
  h("header", {},
    h("h1", {}, "EventX"), summary,
    items.length > 1 && h("input", { type: "search", placeholder: "Search", "aria-label": "Search", input: ({ target }) => draw({ words: target.value.toLowerCase() }) }),
    settings.scores && h("label", {}, h("input", { type: "checkbox", change: ({ target }) => draw({ errors: target.checked }) }), "With errors"),
    h("label", {}, "Told as", told),
    h("label", {}, "Score ≥", h("input", { type: "range", min: 0, max: 1, step: 0.05, value: 0, input: ({ target }) => {
      lowestShown.textContent = Number(target.value).toFixed(2);
      draw({ lowest: Number(target.value) });
    } }), lowestShown),
    chips),
  settings.mode === "server" && pasteForm(),
  settings.scores && report(settings),
  list,
]);
start();
