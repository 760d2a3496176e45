// Controls that stand for one name in the address. Each has a `node`, and `show` sets it from the address.

const labelled = (name, ...control) => h("label", { class: "field" }, h("span", {}, name), control);

function inputControl(name, label, attributes) {
  const input = h("input", { autocomplete: "off", ...attributes, input: () => filterBy({ [name]: input.value }, name) });
  function show() {
    if (input.value !== address.get(name)) input.value = address.get(name); // setting it would move the caret
  }
  return { node: labelled(label, input), show };
}

// `options` are [value, words] pairs. A value that the address has and they lack is added, so that the two agree.
function selectControl(name, label, options = [], describe = (value) => value) {
  const select = h("select", { name, autocomplete: "off", change: () => filterBy({ [name]: select.value }) });
  function show(given = options) {
    const value = address.get(name);
    const all = given.some(([each]) => each === value) ? given : [...given, [value, describe(value)]];
    // Options are changed in place, since replacing them would close an open list.
    all.forEach(([each, words], position) => {
      const option = select.options[position] ?? select.appendChild(h("option"));
      if (option.getAttribute("value") !== each) option.value = each;
      if (option.textContent !== words) option.textContent = words;
    });
    select.length = all.length;
    select.value = value;
    select.classList.toggle("set", Boolean(value));
  }
  return { node: labelled(label, select), show };
}

// With none pressed, all pass. `show` takes [label, count] pairs.
function chipsControl(name, label) {
  const node = h("div");
  function show(counts) {
    const chosen = address.all(name);
    const known = new Set(counts.map(([each]) => each));
    const chips = [...counts, ...chosen.filter((each) => !known.has(each)).map((each) => [each, 0])].map(([each, count]) =>
      button({ "data-key": each, "aria-pressed": String(chosen.includes(each)), class: !count && "empty", "--hue": hueOf(each), click: () => filterBy({ [name]: toggled(chosen, each) }) },
        nameOf(each), h("span", {}, figure(count))));
    fill(node, chips.length > 0 && asOneTabStop(h("div", { class: "chips", role: "toolbar", "aria-label": label }, chips), chips));
  }
  return { node, show };
}

function clearControl(names) {
  const isSet = () => names.some(address.get);
  const node = button({ class: "clear", click: () => isSet() && filterBy(clearing(names)) }, say("Clear filters"));
  return { node, show: () => node.setAttribute("aria-disabled", !isSet()) };
}

// Pages count from 1.
const currentPage = (count) => Math.min(Math.max(Math.trunc(Number(address.get("page"))) || 1, 1), Math.max(count, 1));

// It stands both above and below a list. The lower one takes the reader back to the `upper`.
function pager(page, count, upper = null) {
  function turn(to) {
    if (to < 1 || to > count) return;
    address.set({ page: to > 1 && String(to), open: "" });
    upper?.querySelector(`[data-key=${to < page ? "previous" : "next"}]`).focus({ preventScroll: true });
    upper?.scrollIntoView({ block: "center" });
  }
  const step = (key, words, to) => button({ "data-key": key, "aria-disabled": String(to < 1 || to > count), click: () => turn(to) }, words);
  return count > 1 && h("nav", { "aria-label": upper ? say("Pages, again") : say("Pages") },
    step("previous", say("Previous"), page - 1), h("span", {}, say("Page {0} of {1}", page, count)), step("next", say("Next"), page + 1));
}
