// Fluents and their links as a graph, with the tables behind the one that is picked.
import { el, svg } from "./dom.js";
import { capped, card, encoded, nothing, whyButton } from "./parts.js";
import { counted, number, sensed, shortened } from "./words.js";

const MOST_FLUENTS = 60;
const MOST_TABLES = 28;
const MOST_CHAINS = 5;
const GAP = 100; // The graph's links lie between two columns of fluents, in these units.
const ROW = 60;

/** @type {(from: number, to: number, picked: number) => SVGElement} */
function link(from, to, picked) {
  const [x1, x2] = [from, to].map((fluent) => (fluent % 2) * GAP);
  // Links leave above a fluent's middle and arrive below it, so that a pair does not overlap.
  const [y1, y2] = [from, to].map(
    (fluent, end) => (Math.floor(fluent / 2) + 0.38 + 0.24 * end) * ROW,
  );
  const reach = x1 === x2 ? Math.min(60, 18 + Math.abs(y2 - y1) / 6) : GAP / 2;
  const [inward1, inward2] = [x1, x2].map((x) => (x ? -1 : 1));
  const base = x2 + 7 * inward2;
  return svg(
    "g",
    { class: from === picked ? "out" : to === picked ? "in" : "other" },
    svg("path", {
      d: `M${x1} ${y1}C${x1 + reach * inward1} ${y1} ${x2 + reach * inward2} ${y2} ${base} ${y2}`,
    }),
    svg("polygon", { points: `${x2},${y2} ${base},${y2 - 4} ${base},${y2 + 4}` }),
  );
}

/** @type {(fluents: Sensation[][], links: number[][], picked: number) => HTMLElement} */
function graph(fluents, links, picked) {
  const rows = Math.ceil(fluents.length / 2);
  const drawn = links.filter((ends) => ends.every((end) => end < fluents.length));
  drawn.sort((a, b) => Number(a.includes(picked)) - Number(b.includes(picked)));
  return el(
    "div.graph",
    { "--rows": rows, role: "group", "aria-label": "Fluents" },
    svg(
      "svg",
      { viewBox: `0 0 ${GAP} ${rows * ROW}`, preserveAspectRatio: "none", "aria-hidden": true },
      drawn.map(([from, to]) => link(from, to, picked)),
    ),
    fluents.map((sensations, id) =>
      el(
        "button",
        {
          "data-choose": encoded({ pick: String(id) }),
          "aria-pressed": id === picked,
          title: sensed(sensations),
        },
        el("b", {}, id),
        el("span.clipped", {}, sensations.map(([, token]) => token).join(", ")),
      ),
    ),
  );
}

/** @type {(test: Test, x: string, y: string, caption: string) => HTMLElement} */
function contingency({ table: [both, onlyX, onlyY, neither], phi, g }, x, y, caption) {
  /** @type {(title: string, counts: number[]) => HTMLElement} */
  const line = (title, counts) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, title),
      counts.map((count) => el("td.figure", {}, number(count))),
    );
  return el(
    "table.contingency",
    {},
    el(
      "caption",
      {},
      caption,
      el("span.quiet", {}, `φ ${phi.toFixed(2)}, G ${number(Math.round(g))}`),
    ),
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        el("td"),
        [y, "not"].map((title) => el("th.figure", { scope: "col" }, title)),
      ),
    ),
    el("tbody", {}, line(x, [both, onlyX]), line("not", [onlyY, neither])),
  );
}

/** @type {(part: Sensation[], whole: Sensation[]) => boolean} */
function within(part, whole) {
  return part.every(([stream, token]) =>
    whole.some((each) => each[0] === stream && each[1] === token),
  );
}

/** @typedef {(concepts: Concepts, fluents: Sensation[][], picked: number) => Child} Detail */

/** @type {Detail} */
function chainsOf({ chains = [] }, fluents, picked) {
  const onward = chains.filter(([first]) => first === picked);
  if (!onward.length) return el("p.quiet", {}, "There are none.");
  /** @param {number} id */
  const chip = (id) => el("span.chip", {}, el("b", {}, id), ` ${shortened(fluents[id][0][1], 7)}`);
  /** @param {number[]} chain */
  const line = (chain) =>
    el(
      "li",
      {},
      chain.map((id, index) => [index > 0 && "→", chip(id)]),
    );
  return el("ul", {}, capped(onward, MOST_CHAINS, line, "li"));
}

/** @type {Detail} For each link, the strongest context behind it. */
function linkTables({ base_fluents: pairs = [], contexts = [], links = [] }, fluents, picked) {
  const onward = links.filter(([from]) => from === picked);
  if (!onward.length) return el("p.quiet", {}, "Nothing does so regularly.");
  const own = contexts.filter(({ cause }) => within(pairs[cause].sensations, fluents[picked]));
  own.sort((a, b) => b.phi - a.phi);
  /** @param {number[]} link */
  function table([, to]) {
    const context = own.find(({ effect }) => within(pairs[effect].sensations, fluents[to]));
    if (!context) return null;
    const [cause, effect] = [context.cause, context.effect].map((id) => pairs[id].sensations);
    return contingency(context, sensed(cause), `then ${sensed(effect)}`, `${picked} → ${to}: `);
  }
  return el("div.tables", {}, capped(onward, MOST_TABLES, table, "p"));
}

/** @type {Detail} */
function pairTables({ base_fluents: pairs = [] }, fluents, picked) {
  const own = pairs.filter(({ sensations }) => within(sensations, fluents[picked]));
  own.sort((a, b) => b.start.phi - a.start.phi);
  /** @param {(typeof pairs)[number]} pair */
  function table({ sensations: [x, y], start, lag }) {
    const caption = lag ? `${counted(Math.abs(lag), "tick")} apart: ` : "";
    return contingency(start, x.join(" "), y.join(" "), caption);
  }
  const key =
    "The number of ticks on which both, one or neither of a pair started. φ is 1 if they always start together.";
  return [el("p.small.quiet", {}, key), el("div.tables", {}, capped(own, MOST_TABLES, table, "p"))];
}

/** @type {Detail} */
function evidenceFor(concepts, fluents, picked) {
  const before = (concepts.links ?? []).filter(([, to]) => to === picked).map(([from]) => from);
  return [
    el("h3", {}, `Fluent ${picked}: ${sensed(fluents[picked])}`),
    before.length > 0 && el("p.small", {}, `It often comes after ${before.join(", ")}.`),
    card("Chains that start with it", chainsOf(concepts, fluents, picked)),
    card("What follows it", linkTables(concepts, fluents, picked)),
    card("What holds it together", pairTables(concepts, fluents, picked)),
  ];
}

/** @type {Panel} */
export const conceptsPanel = {
  id: "concepts",
  title: "Concepts",
  about:
    "A fluent is a set of sensations that come together, and an arrow leads to one that often follows. Pick one for its evidence.",
  needsAgent: true,
  async render({ source, agent, tick, pick }) {
    const [concepts, mind] = await Promise.all([
      source.concepts(agent, tick),
      source.mind(agent, tick),
    ]);
    const fluents = (concepts.fluents ?? []).map(({ sensations }) => sensations);
    if (!fluents.length)
      return nothing(
        `The sensations of ${agent} show no regularity by this tick. One needs at least five meetings.`,
      );
    const picked = Math.max(
      0,
      fluents.findIndex((_, id) => String(id) === pick),
    );
    const note = mind.concepts?.note_id;
    return [
      el(
        "div.heading",
        {},
        el(
          "p",
          {},
          `${counted(fluents.length, "fluent")}, ${counted(concepts.links?.length ?? 0, "link")} and `,
          `${counted(concepts.chains?.length ?? 0, "chain")}, from its first ${counted(concepts.steps ?? 0, "tick")}.`,
        ),
        note ? whyButton({ agent, note }, "these concepts") : null,
      ),
      graph(fluents.slice(0, MOST_FLUENTS), concepts.links ?? [], picked),
      el(
        "ul.legend",
        {},
        el("li", {}, el("i.key.out"), `follows ${picked}`),
        el("li", {}, el("i.key.in"), `comes before ${picked}`),
        fluents.length > MOST_FLUENTS && el("li", {}, `The first ${MOST_FLUENTS} are drawn.`),
      ),
      evidenceFor(concepts, fluents, picked),
    ];
  },
};
