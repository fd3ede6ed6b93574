// Fluents and their links as a graph, with the tables behind the one that is picked.
import { el, svg } from "./dom.js";
import { capped, card, encoded, nothing, tickButton, whyButton } from "./parts.js";
import { counted, explained, number, sensed, shortened } from "./words.js";

const MOST_FLUENTS = 60;
const MOST_TABLES = 28;
const MOST_CHAINS = 5;
const GAP = 100; // The graph's links lie between two columns of fluents, in these units.
const ROW = 60;

/** A fluent's number changes as others are formed, so it goes by its sensations. @param {Sensation[]} sensations */
function keyOf(sensations) {
  return sensations
    .map((each) => each.join(" "))
    .sort()
    .join(", ");
}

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
          "data-choose": encoded({ pick: keyOf(sensations) }),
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

/**
 * The agent's notes lack the tables, so they are found anew in what it had sensed by then.
 * @type {(found: Concepts, fluents: Sensation[][], links: number[][], picked: number) => Child}
 */
function evidenceFor(found, fluents, links, picked) {
  const keys = fluents.map(keyOf);
  const numbers = (found.fluents ?? []).map(({ sensations }) => keys.indexOf(keyOf(sensations)));
  if (!numbers.includes(picked))
    return nothing("Its own sensations give no evidence for this one.");
  const chains = (found.chains ?? []).map((chain) => chain.map((id) => numbers[id]));
  const concepts = { ...found, links, chains: chains.filter((chain) => !chain.includes(-1)) };
  return [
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
    const { fluents: held = [], note_id, steps = 0 } = (await source.mind(agent, tick)).concepts;
    if (!held.length || !note_id) return nothing(`${agent} has formed no concepts by this tick.`);
    const fluents = held.map(({ sensations = [] }) => sensations);
    const links = held.flatMap(({ leads_to = [] }, from) => leads_to.map((to) => [from, to]));
    const picked = pick ? fluents.map(keyOf).indexOf(pick) : 0;
    const before = links.filter(([, to]) => to === picked).map(([from]) => from);
    const formedAt = Math.min(steps - 1, tick);
    const evidence =
      picked >= 0 &&
      (await (steps ? source.concepts(agent, formedAt) : Promise.resolve({})).then(
        (found) => evidenceFor(found, fluents, links, picked),
        (error) => nothing(explained(error)),
      ));
    return [
      el(
        "div.heading",
        {},
        el(
          "p",
          {},
          `${counted(fluents.length, "fluent")} and ${counted(links.length, "link")}`,
          steps > 0 && [", as it formed them at ", tickButton(formedAt)],
        ),
        whyButton({ agent, note: note_id }, "these concepts"),
      ),
      graph(fluents.slice(0, MOST_FLUENTS), links, picked),
      fluents.length > MOST_FLUENTS && el("p.quiet", {}, `The first ${MOST_FLUENTS} are drawn.`),
      picked < 0
        ? nothing(`At this tick it has no fluent of just ${pick}.`)
        : [
            el(
              "ul.legend",
              {},
              el("li", {}, el("i.key.out"), `follows ${picked}`),
              el("li", {}, el("i.key.in"), `comes before ${picked}`),
            ),
            el("h3", {}, `Fluent ${picked}: ${sensed(fluents[picked])}`),
            before.length > 0 && el("p.small", {}, `It often comes after ${before.join(", ")}.`),
            evidence,
          ],
    ];
  },
};
