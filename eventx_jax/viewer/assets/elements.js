"use strict";
// Building blocks. A string child becomes a text node, so nothing a user wrote is ever parsed as markup.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child !== false && child != null) node.append(child);
  return node;
}

const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const HUES = [25, 255, 150, 305, 75, 200, 350, 115];
const hues = new Map();
const typeOf = (event) => event.type ?? "event";

function hueOf(type) {
  if (!hues.has(type)) hues.set(type, (HUES[hues.size % HUES.length] + 17 * Math.floor(hues.size / HUES.length)) % 360);
  return hues.get(type);
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// An event's attributes in words: "negated", "modality: drill".
const OWN_KEYS = new Set(["trigger", "type", "score", "arguments", "evidence", "wrong", "wrong_type"]);
const marksOf = (event) =>
  Object.entries(event)
    .filter(([name, value]) => !OWN_KEYS.has(name) && value !== false)
    .map(([name, value]) => (value === true ? name : `${name}: ${typeof value === "object" ? JSON.stringify(value) : value}`));
const isFact = (event) => !event.negated && !event.modality;
