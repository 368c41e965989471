// A neighbourhood of the lexicon, drawn as a graph that grows where it is clicked.

import { ask, link } from "./address.js";
import { el, fill, problem, shown, spaced } from "./dom.js";

const LINKS = { HYPERNYM: "is a", HAS_SENSE: "" };
const drawings = new Set();

function style() {
  const page = getComputedStyle(document.documentElement);
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  const text = { label: "data(label)", "font-family": page.fontFamily, "text-outline-color": colour("card") };
  const rules = {
    node: { ...text, width: 15, height: 15, "font-size": 12, color: colour("ink"), "text-outline-width": 2.5,
      "text-valign": "bottom", "text-margin-y": 4, "background-color": colour("soft") },
    ...Object.fromEntries(["n", "v", "a", "r"].map((pos) => [`node[pos="${pos}"]`, { "background-color": colour(pos) }])),
    'node[kind="word"]': { shape: "round-rectangle", width: "data(width)", height: 24, "text-valign": "center",
      "text-margin-y": 0, "text-outline-width": 0, "font-weight": 600, color: colour("card"), "background-color": colour("ink") },
    'node.opened[kind="synset"]': { width: 22, height: 22, "font-weight": 600 },
    "node.current": { "underlay-color": colour("n"), "underlay-opacity": 0.18, "underlay-padding": 7, "underlay-shape": "ellipse" },
    edge: { ...text, width: 1.3, "font-size": 10, color: colour("soft"), "text-outline-width": 3, "curve-style": "bezier",
      "text-rotation": "autorotate", "line-color": colour("edge"), "target-arrow-color": colour("edge"),
      "target-arrow-shape": "triangle", "arrow-scale": 0.8 },
    'edge[type="HAS_SENSE"]': { "line-style": "dashed", "target-arrow-shape": "none" },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

/** Opens the first name and marks it. The others are drawn with it. */
export function graphCard([first, ...others]) {
  const canvas = el("div.canvas", { role: "img", "aria-label": "The graph. Its nodes are listed below." });
  const [caption, list] = [el("p.caption", { "aria-live": "polite" }), el("p.nodes")];
  const card = el("section.card.graph", el("h3", "Neighbourhood", el("span", "Click a node to open it")), canvas, caption);
  card.append(el("details", el("summary", "Nodes as a list"), list));
  let drawing;

  async function open(name, alongside = []) {
    const [found, ...more] = await Promise.all([name, ...alongside].map((word) => ask("neighbourhood", { word })));
    if (!drawing) {
      const { default: cytoscape } = await import("./vendor/cytoscape-3.35.1.min.js");
      for (const old of drawings) old.destroy();
      drawings.clear();
      drawing = cytoscape({ container: canvas, style: style(), minZoom: 0.1, maxZoom: 1.1, boxSelectionEnabled: false });
      drawings.add(drawing);
      drawing.on("tap", "node", (event) => open(event.target.data("name")).catch(failed));
      drawing.on("resize", () => drawing.fit(undefined, 8));
    }
    const known = drawing.nodes();
    for (const part of [found, ...more]) add(drawing, part, part === found);
    for (const node of drawing.nodes().difference(known)) {
      list.append(el("button", { onclick: () => open(node.data("name")).catch(failed) }, spaced(node.data("name"))));
    }
    const centre = drawing.getElementById(found.centre);
    drawing.nodes().removeClass("current");
    centre.addClass("opened current");
    arrange(drawing, centre);
    const { name: own, definition } = centre.data();
    const omitted = found.omitted > 0 && el("span.soft", ` (${found.omitted} more links are not drawn)`);
    fill(caption, el("a.key", { href: link({ view: "senses", word: own }) }, own), " ", definition, omitted);
  }

  const failed = (error) => fill(caption, problem(error));
  open(first, others).catch(failed);
  return card;
}

/** Without `whole`, only the centre and its own synsets. */
function add(drawing, { centre, nodes, edges }, whole) {
  const drawn = (id) => drawing.getElementById(id).nonempty();
  const near = (id) => id === centre || edges.some((edge) => edge.source === centre && edge.target === id);
  for (const node of nodes.filter(({ id }) => !drawn(id) && (whole || near(id)))) {
    const label = shown(spaced(node.name));
    drawing.add({ data: { ...node, label, width: 20 + 7.2 * label.length } });
  }
  for (const edge of edges) {
    const id = JSON.stringify([edge.type, ...[edge.source, edge.target].sort()]);
    const label = shown(LINKS[edge.type] ?? spaced(edge.type.toLowerCase()));
    if (!drawn(id) && drawn(edge.source) && drawn(edge.target)) drawing.add({ data: { ...edge, id, label } });
  }
}

/** A tree from the centre, with its leaves evenly around an ellipse. Labels then seldom meet. */
function arrange(drawing, centre) {
  const roots = drawing.elements().components().map((part) => (part.contains(centre) ? centre : part.nodes()[0]));
  const places = new Map(drawing.nodes().map((node) => [node.id(), { depth: 0, below: [] }]));
  for (const root of roots) {
    const visit = (node, edge, parent, order, depth) => {
      places.get(node.id()).depth = depth + !root.same(centre);
      if (!node.same(centre)) places.get((parent ?? centre).id()).below.push(node.id());
    };
    drawing.elements().bfs({ root, visit });
  }
  let leaves = 0;
  function spread(place) {
    const [first, depths] = [leaves, place.below.map((id) => spread(places.get(id)))];
    if (!depths.length) leaves += 1;
    place.turn = (first + leaves) / 2;
    return (place.deepest = Math.max(place.depth, 1, ...depths));
  }
  const rings = spread(places.get(centre.id()));
  const across = Math.max(drawing.width() / 2 - 70, 14 * leaves, 75 * rings);
  const down = Math.max(drawing.height() / 2 - 32, 5.5 * leaves, 50 * rings);
  drawing.nodes().positions((node) => {
    const { turn, depth, deepest } = places.get(node.id());
    const stagger = depth > 0 && depth < deepest ? 0.36 * (Math.floor(turn) % 2) : 0; // inner rings are crowded
    const [angle, reach] = [(2 * Math.PI * turn) / leaves + Math.PI * 0.7, (depth + stagger) / deepest];
    return { x: across * reach * Math.cos(angle), y: down * reach * Math.sin(angle) };
  });
  drawing.fit(undefined, 8);
}
