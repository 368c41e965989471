// What is special about a corpus.

import { link, scope } from "./address.js";
import { badge, bar, el, empty, field, menu, number, percent, spaced, table } from "./dom.js";
import { corpusNames, framed, whereField } from "./frame.js";

export function specialView(now, overview) {
  const names = corpusNames(overview);
  const corpus = now.corpus ?? names[0];
  if (!corpus) return empty("There is no corpus. Load one with `graphwsd load corpus`, then run `graphwsd train`.");
  const share = (value, count) => el("span.score", bar(value), `${percent(value)} of ${number(count)}`);
  const cells = (row) => [
    [el("a", { href: link({ view: "senses", word: `${row.lemma}.${row.pos}`, corpus: null }) }, spaced(row.lemma)), " ", badge(row.pos)],
    [row.definition, " ", el("a.key", { href: link({ view: "concordance", word: row.sense, corpus }) }, row.sense)],
    share(row.share, row.count),
    share(row.against_share, row.against_count),
    row.score.toFixed(2),
  ];
  const heads = ["word", "the sense that gains most", corpus, now.against ?? "the rest", "score"];
  return framed({
    title: `What is special about ${corpus}`,
    controls: [
      field("Corpus", menu("corpus", names, corpus)),
      whereField(now),
      field("Against", menu("against", names, now.against, "all the rest")),
      field("Least uses", el("input", { type: "number", name: "min_count", min: 1, placeholder: 5, value: now.min_count })),
    ],
    route: "special",
    question: { ...scope(), corpus, against: now.against, min_count: now.min_count, top: 50 },
    draw: (rows) => (rows.length ? el("section.card.special.scroll", table(heads, rows.map(cells))) : empty("No word differs.")),
  });
}
