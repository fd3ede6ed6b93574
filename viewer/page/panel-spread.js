// How one piece of knowledge went through the population.
import { grouped } from "./collections.js";
import { el, svg, visible } from "./dom.js";
import { agentButton, card, nothing, tickButton, whyButton } from "./parts.js";
import { counted, number, provenance, shortened } from "./words.js";

const MOST_IN_TREE = 150;
const MOST_DEPTH = 10;

/** @param {Piece} piece */
function keyOf({ kind, name }) {
  return visible(`${kind} ${name}`);
}

/** @type {(knowers: Knower[], tick: number) => HTMLElement} */
function curve(knowers, tick) {
  const end = Math.ceil(1.1 * knowers[knowers.length - 1].tick) + 1;
  const countAt = new Map(knowers.map((knower, index) => [knower.tick, index + 1]));
  /** @param {number} until */
  const steps = (until) =>
    [...countAt]
      .filter(([at]) => at <= until)
      .reduce((path, [at, count]) => `${path}H${at}V${-count}`, "M0 0") + `H${until}`;
  const now = Math.min(tick, end);
  const words = `The number of knowers rises to ${knowers.length} by tick ${knowers[knowers.length - 1].tick}.`;
  return el(
    "div.curve",
    { role: "img", "aria-label": words },
    el("div.axis.upright", {}, el("span", {}, number(knowers.length)), el("span", {}, 0)),
    svg(
      "svg",
      {
        "aria-hidden": true,
        viewBox: `0 ${-knowers.length} ${end} ${knowers.length}`,
        preserveAspectRatio: "none",
      },
      svg("path", { class: "area", d: `${steps(now)}V0` }),
      svg("path", { class: "later", d: steps(end) }),
      svg("path", { class: "past", d: steps(now) }),
    ),
    el("div.axis", {}, el("span", {}, "tick 0"), el("span", {}, `tick ${number(end)}`)),
  );
}

/**
 * Who told whom. A teller who never noted the knowledge, as an instructor, is a root too.
 * @param {Knower[]} knowers In the order in which they came to know.
 */
function lineage(knowers) {
  const positions = new Map(knowers.map(({ agent }, index) => [agent, index]));
  /** @param {Knower} knower */
  const toldByEarlier = ({ agent, from }) =>
    (positions.get(from ?? "") ?? Infinity) < (positions.get(agent) ?? 0);
  const pupils = grouped(knowers.filter(toldByEarlier), ({ from }) => from);

  /** @type {(knower: Knower, depth: number) => Child} */
  function branch({ agent, tick, source, from, note_id }, depth) {
    const below = (pupils.get(agent) ?? []).map((pupil) => branch(pupil, depth + 1));
    const node = el(
      "div.node.leaf",
      {},
      agentButton(agent),
      " ",
      el("span.small.quiet", {}, `${provenance({ source, origin: from })}, `, tickButton(tick)),
      " ",
      whyButton({ agent, note: note_id }, `${agent} knows it`),
    );
    if (depth >= MOST_DEPTH) return [el("li", {}, node), below];
    return el("li", {}, node, below.length > 0 && el("ul", {}, below));
  }
  return el(
    "ul.tree",
    {},
    knowers.filter((knower) => !toldByEarlier(knower)).map((knower) => branch(knower, 0)),
  );
}

/** @type {(pieces: Piece[], picked: Piece) => HTMLElement} */
function menu(pieces, picked) {
  return el(
    "select.whole",
    { "aria-label": "Piece of knowledge" },
    pieces.map((piece) =>
      el(
        "option",
        { value: keyOf(piece), selected: piece === picked || undefined },
        `${piece.kind}: ${shortened(piece.name, 70)} (${number(piece.told)} told)`,
      ),
    ),
  );
}

/** @type {Panel} */
export const spreadPanel = {
  id: "spread",
  title: "Spread",
  about:
    "Who came to know something, when, and from whom. On the map, those who know it are diamonds.",
  needsAgent: false,
  async render({ source, run, tick, pick, mark }) {
    const pieces = await source.pieces();
    if (!pieces.length)
      return nothing("No agent has noted a rule, a place, a thing or an expectation.");
    const piece = pieces.find((each) => keyOf(each) === pick) ?? pieces[0];
    const { knowers: unsorted, more } = await source.knowers(piece);
    const knowers = unsorted.toSorted((a, b) => a.tick - b.tick);
    const known = knowers.filter((knower) => knower.tick <= tick);
    mark(knowers);
    return [
      menu(pieces, piece),
      card(
        `${number(known.length)} of ${counted(run.agents.length, "agent")} by now`,
        el("p", {}, `${piece.kind}: `, el("code", {}, piece.name)),
        knowers.length > 0 && curve(knowers, tick),
        more &&
          el("p.small.quiet", {}, `Only the first ${number(knowers.length)} knowers are counted.`),
      ),
      card(
        "Who told whom",
        known.length
          ? lineage(known.slice(0, MOST_IN_TREE))
          : el("p.quiet", {}, "Nobody knows it yet."),
        known.length > MOST_IN_TREE &&
          el("p.quiet", {}, `and ${number(known.length - MOST_IN_TREE)} more`),
      ),
    ];
  },
};
