// Tagged text, and each word's alternatives and evidence.

import { ask, changed, link, submit } from "./address.js";
import { POS, badge, bar, el, field, fill, menu, percent, problem, spaced } from "./dom.js";
import { graphCard } from "./graph.js";

const METHODS = ["combined", "maxent", "density", "analogy", "first"];
const SAMPLE =
  "The coach praised his young side after the match, and the fans cheered the winning goal. " +
  "Next season the club will borrow from a bank to put a roof on the stadium.";

export async function tagView(now, overview) {
  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit();
  const box = el("textarea", { name: "text", rows: 3, "aria-label": "Text", placeholder: "Paste some text.", onkeydown });
  box.value = now.text ?? "";
  const domains = overview.corpora.filter((corpus) => corpus.kind === "corpus").map((corpus) => corpus.name);
  const controls = el(
    "div.controls",
    field("Method", menu("method", METHODS, now.method, "best")),
    domains.length > 0 && field("Domain", menu("domain", domains, now.domain, "none")),
    el("button.primary", "Tag"),
  );
  const form = el("form.card.writing", { onsubmit: submit }, box, controls);
  if (!now.text) {
    const sample = el("a", { href: changed({ text: SAMPLE }) }, "Try an example");
    const welcome = el("div.welcome", el("h1", "Which sense has each word?"));
    welcome.append(el("p", "Tag a text, then choose a word to see its other senses and the evidence. ", sample, "."));
    return el("div.start", welcome, form);
  }
  const asked = { text: now.text, method: now.method, domain: now.domain, lexicon: now.lexicon, top: 3, explain: true };
  const draw = (sentences) => tagged(now, sentences, form);
  return ask("tag", {}, asked).then(draw, (error) => el("div.start", form, problem(error)));
}

function tagged(now, sentences, form) {
  const characters = Array.from(now.text); // spans count code points
  const words = sentences.flatMap((sentence) => sentence.words);
  const places = words.flatMap((word) => word.spans.map(([start, end]) => ({ start, end, word })));
  const [detail, drawing] = [el("aside.card.detail", { "aria-live": "polite" }), el("div.drawing")];
  const [buttons, parts] = [new Map(), []];

  function choose(word) {
    for (const [button, own] of buttons) {
      button.setAttribute("aria-pressed", own === word);
      button.tabIndex = own === word ? 0 : -1;
    }
    fill(detail, explained(word));
    fill(drawing, word.sense && graphCard([word.sense, `${word.lemma}.${word.pos}`]));
  }

  let at = 0;
  for (const { start, end, word } of places.sort((a, b) => a.start - b.start)) {
    if (start < at) continue; // the words of a contraction share a span
    const onclick = () => {
      history.replaceState(null, "", changed({ at: word.spans[0][0] }));
      choose(word);
    };
    const look = { "data-pos": word.sense ? word.pos : "none", "data-unsure": word.sense && word.confidence < 0.5 };
    const button = el("button.word", { ...look, title: word.definition, onclick }, characters.slice(start, end).join(""));
    buttons.set(button, word);
    parts.push(characters.slice(at, start).join(""), button);
    at = end;
  }
  const onkeydown = (event) => {
    const all = [...buttons.keys()];
    const next = all[all.indexOf(event.target) + { ArrowRight: 1, ArrowLeft: -1 }[event.key]];
    next?.focus();
    next?.click();
  };
  const text = el("p.tagged", { dir: "auto", onkeydown }, parts, characters.slice(at).join(""));
  const first = words.find((word) => word.spans[0][0] === Number(now.at)) ?? words.find((word) => word.sense) ?? words[0];
  const foreign = sentences.find((sentence) => sentence.foreign)?.foreign;
  if (first) choose(first);
  else if (foreign) fill(detail, notEnglish(foreign));
  else fill(detail, el("p.soft", "The text has no content word."));
  return el("div.tagging", form, el("section.card.text", { "aria-label": "Tagged text" }, text, legend()), detail, drawing);
}

function notEnglish(code) {
  const name = new Intl.DisplayNames("en", { type: "language" }).of(code);
  const anyway = el("a", { href: changed({ lexicon: "wordnet" }) }, "Tag it as English");
  return el("p.soft", `The text seems to be ${name}, so it gets no senses from WordNet. `, anyway, ".");
}

function legend() {
  const kinds = ["n", "v", "a", "r"].map((pos) => el("span.word", { "data-pos": pos }, POS[pos]));
  const unsure = el("span.word", { "data-pos": "n", "data-unsure": true }, "under 50%");
  return el("p.legend", kinds, unsure, el("span.keys", el("kbd", "←"), el("kbd", "→"), " next word"));
}

function explained(word) {
  const title = el("div.title", el("h2", spaced(word.lemma)), badge(word.pos));
  const key = (sense) => el("a.key", { href: link({ view: "senses", word: sense }) }, sense);
  const alternative = ({ sense, confidence, definition }) =>
    el("li", { "data-chosen": sense === word.sense }, el("p", definition), key(sense), bar(confidence), el("b", percent(confidence)));
  const evidence = ({ cue, sense, because }) =>
    el("li", { "data-chosen": sense === word.sense }, el("b", cue), el("p", because, sense && sense !== word.sense && [" → ", key(sense)]));
  const reasons = word.evidence?.length > 0 && [el("h3", "Evidence"), el("ul.evidence", word.evidence.map(evidence))];
  if (!word.sense) return [title, el("p.soft", `No sense: ${word.reason}`), reasons];
  const to = (view, name, text) => el("a.button", { href: link({ view, word: name }) }, text);
  title.append(el("span.soft", [word.synset, word.category].filter(Boolean).join(" · ")));
  return [
    title,
    el("ol.alternatives", { "data-pos": word.pos }, word.alternatives?.map(alternative)),
    reasons,
    el("p.actions", to("senses", word.lemma, "All senses"), to("sketch", word.sense, "Sketch"), to("concordance", word.sense, "Lines")),
  ];
}
