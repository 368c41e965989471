// The lines in which a word occurs, a page at a time.

import { changed, link } from "./address.js";
import { el, empty, field, number, percent, spaced, table } from "./dom.js";
import { wordView } from "./frame.js";

const PAGE = 50;

export function concordanceView(now, overview) {
  const { relation, collocate, sample, seed, skip } = now;
  const whole = (name, min, placeholder) => el("input", { type: "number", name, min, placeholder, value: now[name] });
  return wordView(now, overview, {
    route: "concordance",
    controls: [field("Sample", whole("sample", 1, "all")), field("Seed", whole("seed", 0, "0"))],
    question: { relation, collocate, sample, seed },
    page: { skip, limit: PAGE },
    draw: (lines) => (lines.length ? page(lines, now) : empty("No line in this text.")),
  });
}

function page(lines, now) {
  const [skip, hits] = [Number(now.skip ?? 0), lines[0].hits];
  const total = Math.min(Number(now.sample ?? hits), hits);
  const turn = (text, to) => el("a.button", { href: changed({ skip: to }) }, text);
  const filter = spaced([now.relation, now.collocate].filter(Boolean).join(" "));
  const summary = el(
    "p.summary",
    el("span", `${number(skip + 1)}–${number(skip + lines.length)} of ${number(total)}`, total < hits && `, drawn from ${number(hits)}`),
    filter && el("a.chip", { href: changed({ relation: null, collocate: null, skip: null }), title: "Show all lines" }, `${filter} ×`),
    skip > 0 && turn("Previous", Math.max(skip - PAGE, 0)),
    skip + lines.length < total && turn("Next", skip + PAGE),
  );
  return el("section.card.lines", summary, table(["document", "left", "word", "right", "sense"], lines.map(row)));
}

function row(line) {
  const metadata = Object.entries(line.metadata).map(([name, value]) => `${name}=${value}`).join(" ");
  const source = `${line.corpus}: ${line.document.split("/").at(-1)}`;
  const sense = el("a.key", { href: link({ view: "senses", word: line.sense }) }, line.sense);
  return [
    el("td.source", { title: `${line.document} ${metadata}` }, source, el("small", metadata)),
    el("td.left", { title: line.left }, el("div", el("span", line.left))),
    el("td.hit", el("mark", line.word)),
    el("td.right", { title: line.right }, line.right),
    el("td.tag", sense, el("small", line.confidence === null ? "tagged by people" : percent(line.confidence))),
  ];
}
