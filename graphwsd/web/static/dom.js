// Builds the page's elements. Text goes in only as textContent, so nothing from the graph can be markup.

const CONTROLS = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const SVG = new Set(["svg", "g", "line", "path", "rect", "circle", "text", "title"]);
export const POS = { n: "noun", v: "verb", a: "adjective", r: "adverb", x: "phrase", name: "name" };

/** Text with its terminal escapes and direction controls spelled out. */
export const shown = (text) =>
  String(text).replace(CONTROLS, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
export const spaced = (form) => form.replaceAll("_", " ");
export const number = (value) => value.toLocaleString("en");
export const percent = (share) => (share === null ? "–" : `${Math.round(share * 100)}%`);

/** An element such as "p.note". An attribute "onclick" is a listener, and "--name" a style variable. */
export function el(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const made = SVG.has(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  if (classes.length) made.classList.add(...classes);
  for (const [key, value] of children[0]?.constructor === Object ? Object.entries(children.shift()) : []) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) made.style.setProperty(key, value);
    else if (value !== false && value != null) made.setAttribute(key, value);
  }
  return fill(made, children);
}

/** Replaces an element's content. Children may be nested lists; false and null are left out. */
export function fill(parent, ...children) {
  parent.textContent = "";
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) parent.append(child instanceof Node ? child : shown(child));
  }
  return parent;
}

export const bar = (share) => el("span.bar", { "--share": Math.max(share ?? 0, 0), "aria-hidden": "true" });
export const badge = (pos) => el("span.badge", { "data-pos": pos }, POS[pos] ?? pos);
export const problem = (error) => el("p.problem", { role: "alert" }, error.message);
export const empty = (text) => el("p.card.empty", text);
export const field = (label, control) => el("label", el("span", label), control);

export function table(heads, rows) {
  const cell = (content) => (content?.tagName === "TD" ? content : el("td", content));
  const head = el("tr", heads.map((text) => el("th", { scope: "col" }, text)));
  return el("table", el("thead", head), el("tbody", rows.map((row) => el("tr", row.map(cell)))));
}

/** A menu that submits its form. `none` labels the choice of nothing. */
export function menu(name, choices, chosen, none) {
  const option = (value, text) => el("option", { value, selected: value === (chosen ?? "") }, text);
  const options = [none && option("", none), choices.map((choice) => option(choice, choice))];
  return el("select", { name, onchange: (event) => event.target.form.requestSubmit() }, options);
}
