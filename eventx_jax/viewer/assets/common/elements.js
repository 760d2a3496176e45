// Building blocks. A string child becomes a text node, so nothing a user wrote is ever parsed as markup.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child !== false && child != null) node.append(child);
  return node;
}

const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (attributes, ...children) => h("button", { type: "button", ...attributes }, children);

// Replace a node's children. If the keyboard was on one, it moves to the new one with the same `data-key`.
function fill(node, ...children) {
  const focused = node.contains(document.activeElement) ? document.activeElement : null;
  node.replaceChildren();
  build(node, {}, children);
  if (!focused || focused === node) return;
  const heir = [...node.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused.dataset.key);
  if (!heir) node.tabIndex = -1;
  (heir ?? node).focus({ preventScroll: true });
}

// The items take one Tab between them, and the arrow keys move from one to the next.
function asOneTabStop(group, items) {
  items.forEach((item, position) => (item.tabIndex = position ? -1 : 0));
  const focusin = ({ target }) => {
    if (items.includes(target)) for (const item of items) item.tabIndex = item === target ? 0 : -1;
  };
  const keydown = (press) => {
    const at = items.indexOf(press.target);
    const moves = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: items.length - 1 };
    if (at < 0 || press.altKey || press.metaKey || !items[moves[press.key]]) return;
    press.preventDefault();
    items[moves[press.key]].focus();
  };
  return build(group, { focusin, keydown }, []);
}

// Tells screen readers, and the choice of font, that a user's text is not in the page's language.
const languageOf = (text) => (/[\u4e00-\u9fff]/.test(text) ? "zh" : "en");
