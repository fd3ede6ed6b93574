// How one piece of knowledge went through the population.
import { grouped } from "./collections.js";
import { el, svg, visible } from "./dom.js";
import { agentButton, card, nothing, tickButton, whyButton } from "./parts.js";
import { counted, explained, number, provenance, shortened } from "./words.js";

const MOST_IN_TREE = 150;
const MOST_DEPTH = 10;

/** @param {Piece} piece */
function keyOf({ kind, name }) {
  return visible(`${kind} ${name}`);
}

/** @type {(knowers: Knower[], tick: number) => HTMLElement} */
function curve(knowers, tick) {
  const end = Math.max(1, tick);
  const countAt = new Map(knowers.map((knower, index) => [knower.tick, index + 1]));
  const steps = `M0 0${[...countAt].map(([at, count]) => `H${at}V${-count}`).join("")}H${end}`;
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
      svg("path", { class: "area", d: `${steps}V0` }),
      svg("path", { class: "past", d: steps }),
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

/** @type {(pieces: Piece[], picked: Piece | undefined) => HTMLElement} */
function menu(pieces, picked) {
  return el(
    "select.whole",
    { name: "pick", "aria-label": "Piece of knowledge" },
    !picked && el("option", { value: "", selected: true }, "Pick another…"),
    pieces.map((piece) =>
      el(
        "option",
        { value: keyOf(piece), selected: piece === picked || undefined },
        `${piece.kind}: ${shortened(piece.name, 70)}`,
      ),
    ),
  );
}

/** @type {Panel} */
export const spreadPanel = {
  id: "spread",
  title: "Spread",
  about: "Who came to know something, when, and from whom. On the map, they are diamonds.",
  needsAgent: false,
  async render({ source, run, tick, pick, mark }) {
    const listed = await source.pieces();
    const pieces = listed.pieces.filter((each) => each.tick <= tick);
    const cut =
      listed.more &&
      el(
        "p.small.quiet",
        {},
        `Only the run's ${listed.pieces.length} most told pieces of knowledge are followed.`,
      );
    if (!pieces.length)
      return (
        cut ||
        nothing("No agent has noted a rule, a place, a thing or an expectation by this tick.")
      );
    const piece = pick ? pieces.find((each) => keyOf(each) === pick) : pieces[0];
    if (!piece)
      return [menu(pieces, piece), nothing("Nobody has come to know that by this tick."), cut];
    const found = await source.knowers(piece).catch(explained);
    if (typeof found === "string") return [menu(pieces, piece), nothing(found)];
    const known = found.knowers.filter((knower) => knower.tick <= tick);
    const isCut = found.more && known.length === found.knowers.length;
    mark(found.knowers);
    return [
      menu(pieces, piece),
      cut,
      card(
        `${isCut ? "At least " : ""}${number(known.length)} of ${counted(run.agents.length, "agent")} by now`,
        el("p", {}, `${piece.kind}: `, el("code", {}, piece.name)),
        curve(known, tick),
      ),
      card(
        "Who told whom",
        lineage(known.slice(0, MOST_IN_TREE)),
        known.length > MOST_IN_TREE &&
          el("p.quiet", {}, `and ${number(known.length - MOST_IN_TREE)} more`),
      ),
    ];
  },
};
