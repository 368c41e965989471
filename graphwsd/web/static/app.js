// Shows the view that the address names.

import { ask, go, link, state } from "./address.js";
import { concordanceView } from "./concordance.js";
import { el, fill, menu, problem, shown } from "./dom.js";
import { sensesView } from "./senses.js";
import { sketchView } from "./sketch.js";
import { specialView } from "./special.js";
import { tagView } from "./tag.js";

const VIEWS = {
  tag: ["Tag", tagView],
  senses: ["Senses", sensesView],
  sketch: ["Sketch", sketchView],
  concordance: ["Concordance", concordanceView],
  special: ["Corpora", specialView],
};
const [main, views, search] = ["main", "#views", "#search"].map((selector) => document.querySelector(selector));
const lastText = {}; // so that going back to Tag finds what was typed there
let [lastWord, turn] = [undefined, 0];

function navigation(now, view, overview) {
  const address = (name) => link(name === "tag" ? { view: name, ...lastText } : { view: name, word: lastWord });
  const tabs = Object.entries(VIEWS).map(([name, [label]]) =>
    el("a", { href: address(name), "aria-current": name === view && "page" }, label),
  );
  if (!(overview?.lexicons.length > 1)) return tabs;
  const choice = menu("lexicon", overview.lexicons, overview.lexicon);
  choice.setAttribute("aria-label", "Lexicon");
  const onsubmit = (event) => {
    event.preventDefault();
    go(link({ view, word: now.word, lexicon: choice.value, corpus: null, where: null }));
  };
  return [tabs, el("form", { onsubmit }, choice)];
}

async function show() {
  const [now, mine] = [state(), ++turn];
  const view = Object.hasOwn(VIEWS, now.view) ? now.view : "tag";
  if (view === "tag") Object.assign(lastText, { text: now.text, method: now.method, domain: now.domain });
  lastWord = now.word ?? lastWord;
  main.setAttribute("aria-busy", "true");
  let overview, content;
  try {
    overview = await ask("overview");
    content = await VIEWS[view][1](now, overview);
  } catch (error) {
    content = problem(error);
  }
  if (mine !== turn) return; // a later address overtook this one
  const focused = document.activeElement;
  fill(views, navigation(now, view, overview));
  fill(main, content).setAttribute("aria-busy", "false");
  document.title = shown([now.word, VIEWS[view][0], "graphwsd"].filter(Boolean).join(" · "));
  if (!focused.isConnected) {
    const again = focused.name && document.getElementsByName(focused.name)[0];
    (again || main).focus({ preventScroll: true });
    if (!again) window.scrollTo(0, 0);
  }
}

search.addEventListener("submit", (event) => {
  event.preventDefault();
  const { view } = state();
  go(link({ view: ["sketch", "concordance"].includes(view) ? view : "senses", word: search.elements.word.value }));
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.elements.word.select();
  }
});
window.addEventListener("hashchange", show);
show();
