// How a word's senses divide from group to group: lines over numbers, such as years, and bars over anything else.

import { changed } from "./address.js";
import { el, empty, number, percent, table } from "./dom.js";

const [SERIES, BARS, HEIGHT, LEFT, TOP, BOTTOM] = [6, 40, 250, 54, 10, 28];
const MEASURES = { share: "Share", per_million: "Per million words", count: "Count" };
const total = (sense) => sense.groups.reduce((sum, use) => sum + use.count, 0);
const colour = (at) => ({ "--tone": `var(--series-${at})` });

export function plot(senses, now) {
  const series = senses.filter(total).sort((a, b) => total(b) - total(a)).slice(0, SERIES);
  if (!series.length) return empty(`No document that has ${now.by} uses this word.`);
  const measure = Object.hasOwn(MEASURES, now.measure) ? now.measure : "share";
  const spell = (value) => (measure === "share" ? percent(value) : number(value ?? 0));
  const groups = series[0].groups.map((use) => use.group);
  const values = series.map((sense) => sense.groups.map((use) => use[measure]));
  const numbers = groups.filter((group) => typeof group === "number").length; // they come first
  const cut = numbers > 1 ? numbers : 0;
  const part = (draw, from, to) => from < to && draw(groups.slice(from, to), values.map((own) => own.slice(from, to)), spell);
  const choice = ([name, text]) => el("a", { href: changed({ measure: name }), "aria-current": name === measure }, text);
  const rows = groups.map((group, at) => [group, ...values.map((own) => spell(own[at]))]);
  return el(
    "section.card.plot",
    el("h3", `By ${now.by}`, el("span.choices", Object.entries(MEASURES).map(choice))),
    part(lines, 0, cut),
    part(bars, cut, groups.length),
    el("ul.series", series.map((sense, at) => el("li", colour(at), el("span.key", sense.sense), ` ${sense.definition}`))),
    el("details", el("summary", "As a table"), el("div.scroll", table([now.by, ...series.map((sense) => sense.sense)], rows))),
  );
}

function lines(groups, values, spell) {
  const width = Math.min(document.querySelector("main").clientWidth - 80, 1200);
  const highest = values.flat().reduce((a, b) => Math.max(a, b), 0) || 1;
  const unit = 10 ** Math.floor(Math.log10(highest / 4));
  const step = unit * [1, 2, 2.5, 5, 10].find((times) => 4 * unit * times >= highest);
  const x = (group) => LEFT + ((width - LEFT - 24) * (group - groups[0])) / (groups.at(-1) - groups[0]);
  const y = (value) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - value / (4 * step));
  const grid = [0, 1, 2, 3, 4].map((at) => [
    el("line", { x1: LEFT, x2: width, y1: y(at * step), y2: y(at * step) }),
    el("text", { x: LEFT - 8, y: y(at * step) + 4, "text-anchor": "end" }, spell(at * step)),
  ]);
  let last = -Infinity;
  const labelled = groups.filter((group) => x(group) - last > 50 && (last = x(group)));
  const axis = labelled.map((group) => el("text", { x: x(group), y: HEIGHT - 6, "text-anchor": "middle" }, group));
  const curves = values.map((own, at) => {
    const points = groups.map((group, place) => [group, own[place]]).filter(([, value]) => value !== null);
    const dot = ([group, value]) => el("circle", { cx: x(group), cy: y(value), r: 3.5 }, el("title", `${group}: ${spell(value)}`));
    const d = `M${points.map(([group, value]) => `${x(group)} ${y(value)}`).join("L")}`;
    return el("g", colour(at), el("path", { d }), points.map(dot));
  });
  return el("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": "A line for each sense" }, grid, axis, curves);
}

function bars(groups, values, spell) {
  const sums = groups.map((_, at) => values.reduce((sum, own) => sum + own[at], 0));
  const longest = sums.reduce((a, b) => Math.max(a, b), 0);
  const used = [...groups.keys()].filter((at) => sums[at]);
  const part = (value, at) => value > 0 && el("span", { ...colour(at), "--share": value / longest, title: spell(value) });
  const row = (at) => el("li", el("span", groups[at]), el("span.stacked", values.map((own, index) => part(own[at], index))));
  const rest = used.length > BARS && el("p.soft", `The table has ${number(used.length - BARS)} more groups.`);
  return [el("ul.groups", used.slice(0, BARS).map(row)), rest];
}
