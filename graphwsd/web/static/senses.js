// A word's senses.

import { link } from "./address.js";
import { badge, bar, el, field, menu, number, percent, spaced } from "./dom.js";
import { wordView } from "./frame.js";
import { graphCard } from "./graph.js";
import { plot } from "./plot.js";

export const sensesView = (now, overview) =>
  wordView(now, overview, {
    route: "senses",
    controls: field("Plot by", menu("by", overview.fields, now.by, "nothing")),
    question: { by: now.by },
    draw: (senses) => [
      now.by && plot(senses, now),
      el("div.columns", el("div.stack", senses.map(card)), el("div.beside", graphCard([now.word]))),
    ],
  });

function card(sense) {
  const to = (view, word, text) => el("a", { href: link({ view, word }) }, text);
  const path = sense.path.map((name, at) => [at > 0 && " › ", to("senses", name, spaced(name.replace(/\.\w\.\d+$/, "")))]);
  const seed = ({ kind, relation, text }) => el("span.chip", el("span.soft", `${relation ?? kind} `), spaced(text));
  const translation = ({ lexicon, language, synset, words }) => {
    const href = link({ view: "senses", word: synset, lexicon, corpus: null, where: null });
    return el("a.chip", { href }, el("span.soft", `${language} `), el("bdi", { lang: language }, spaced(words.join(", "))));
  };
  const used = sense.corpora.filter((use) => use.count);
  const share = (use) => el("li", el("span", use.corpus), bar(use.share), el("b", percent(use.share)), el("span.soft", number(use.count)));
  return el(
    "article.card.sense",
    { "data-pos": sense.pos },
    el("div.title", el("h2", spaced(sense.words.join(", "))), badge(sense.pos), el("span.key", sense.sense)),
    el("p.definition", sense.definition),
    sense.translations.length > 0 && el("p.chips", sense.translations.map(translation)),
    sense.examples.slice(0, 2).map((text) => el("p.example", text)),
    path.length > 0 && el("p.path", path),
    sense.seeds.length > 0 && el("p.chips", sense.seeds.map(seed)),
    used.length > 0 && [
      el("ul.shares", used.map(share)),
      el("p.actions", to("sketch", sense.sense, "Sketch"), to("concordance", sense.sense, "Lines")),
    ],
  );
}
