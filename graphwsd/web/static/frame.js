// What the views of a word share: a title, the choice of text, and a link to the same result as CSV.

import { apiAddress, ask, scope, submit } from "./address.js";
import { el, empty, field, menu, problem, spaced } from "./dom.js";

export const input = (name, value, placeholder) =>
  el("input", { name, value, placeholder, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
export const corpusNames = (overview) => overview.corpora.map((corpus) => corpus.name);

/** Asks `route` the `question`, and draws its answer under the controls. `page` limits the answer but not the CSV. */
export async function framed({ title, controls, route, question, page = {}, draw }) {
  const csv = el("a.button", { href: apiAddress(route, { ...question, format: "csv" }), download: `${route}.csv` }, "CSV");
  const form = el("form.controls", { onsubmit: submit }, controls, el("button", "Apply"), csv);
  const body = await ask(route, { ...question, ...page }).then(draw, problem);
  return [el("div.heading", el("h1", title), form), body];
}

export const whereField = (now) => field("Where", input("where", now.where, "genre=news; year>1990"));

export function wordView(now, overview, { controls, question, ...rest }) {
  if (!now.word) return empty("Look up a word, a sense key or a synset in the box above.");
  return framed({
    title: spaced(now.word),
    controls: [field("Corpus", menu("corpus", corpusNames(overview), now.corpus, "all")), whereField(now), controls],
    question: { word: now.word, ...scope(), ...question },
    ...rest,
  });
}
