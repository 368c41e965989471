// Each sense's collocates by relation, or two words' side by side.

import { link } from "./address.js";
import { badge, bar, el, empty, field, number, spaced, table } from "./dom.js";
import { input, wordView } from "./frame.js";

const TOP = 8;
const NOTHING = "No collocate in this text. Choose another corpus, or load one with `graphwsd load corpus`.";

export const sketchView = (now, overview) =>
  wordView(now, overview, {
    route: "sketch",
    controls: field("Against", input("against", now.against, "another word or sense")),
    question: { against: now.against },
    page: { top: TOP },
    draw: (found) => (now.against ? contrast(found, now) : sketch(found)),
  });

/** A link to the lines behind a row. */
const behind = (word, row, text) =>
  el("a", { href: link({ view: "concordance", word, relation: row.relation, collocate: `${row.collocate}.${row.pos}` }) }, text);
const score = (value) => el("span.score", bar(value / 14), value.toFixed(1));

const heading = (relation) =>
  spaced(relation.replace(/^prep:(.*)/, "$1 …").replace(/^prep_of:(.*)/, "… $1").replace("and_or", "and/or"));

function relations(rows, heads, cells) {
  const names = [...new Set(rows.map((row) => row.relation))];
  return names.map((name) => table([heading(name), ...heads], rows.filter((row) => row.relation === name).map(cells)));
}

function sketch(senses) {
  const [used, unused] = [senses.filter((sense) => sense.count), senses.filter((sense) => !sense.count)];
  const rest = unused.length > 0 && el("p.soft", `No occurrence: ${unused.map((sense) => sense.sense).join(", ")}`);
  return used.length ? el("div.stack", used.map(card), rest) : empty(NOTHING);
}

function card(sense) {
  const cells = (row) => [behind(sense.sense, row, spaced(row.collocate)), number(row.count), score(row.logDice)];
  const tables = relations(sense.collocates, ["count", "logDice"], cells);
  const name = (row) => el("a", { href: link({ view: "senses", word: row.synset }) }, spaced(row.synset));
  const classes = relations(sense.classes, ["density"], (row) => [
    [name(row), el("small.soft", spaced(` ${row.covers.join(", ")}`))],
    row.density.toFixed(2),
  ]);
  const lines = el("a", { href: link({ view: "concordance", word: sense.sense }) }, `lines: ${number(sense.count)}`);
  const folded = (summary, parts) => parts.length > 0 && el("details", el("summary", summary), el("div.relations", parts));
  return el(
    "section.card.sketch",
    { "data-pos": sense.pos },
    el("div.title", el("h2", spaced(sense.lemma)), badge(sense.pos), el("span.key", sense.sense), lines),
    el("p.definition", sense.definition),
    el("div.relations", tables.slice(0, 8)),
    folded(`More relations (${tables.length - 8})`, tables.slice(8)),
    folded("Classes that its slots generalize to", classes),
  );
}

function contrast(rows, { word, against }) {
  const count = (name, row, value) => (value ? behind(name, row, number(value)) : "–");
  const lean = (row) => el("span.lean", { title: row.difference }, bar(row.difference / 14), bar(-row.difference / 14));
  const cells = (row) => [spaced(row.collocate), count(word, row, row.count), lean(row), count(against, row, row.against_count)];
  const sides = el("ul.series", [word, against].map((name, at) => el("li", { "--tone": `var(--series-${at})` }, name)));
  const tables = relations(rows, ["", "logDice", ""], cells);
  return rows.length ? el("section.card.sketch.contrast", sides, el("div.relations", tables)) : empty(NOTHING);
}
