// An agent's tasks, rules, places and things, each with where it came from.
import { el } from "./dom.js";
import { whereabouts } from "./paint-items.js";
import {
  capped,
  card,
  nothing,
  row,
  skillInWords,
  staleMark,
  tickButton,
  whyButton,
} from "./parts.js";
import { believedType, bestScores, counted, provenance } from "./words.js";

const MOST_SHOWN = 150;

/** @typedef {{belief: Belief, name: string, words: Child}} Line */

/** @type {(agent: string, title: string, lines: Line[]) => Child} */
function section(agent, title, lines) {
  /** @param {Line} line */
  const render = ({ belief, name, words }) =>
    row(
      [
        el("p", {}, words),
        el(
          "p.small.quiet",
          {},
          belief.source && `${provenance(belief)}, `,
          tickButton(belief.tick),
        ),
      ],
      whyButton({ agent, note: belief.note_id }, name),
    );
  return el(
    "div",
    {},
    lines.length > 0 &&
      card(
        `${title} (${lines.length})`,
        el("ul.rows", {}, capped(lines, MOST_SHOWN, render, "li")),
      ),
  );
}

/**
 * @template {Belief} T
 * @param {Record<string, T>} beliefs
 */
function inOrder(beliefs) {
  return Object.entries(beliefs).sort(([, a], [, b]) => a.note_id - b.note_id);
}

/** @type {(entry: [string, PlaceBelief]) => Line} */
function placeLine([name, place]) {
  const scores = bestScores(place).join(", ");
  const guess = place.guessed && [
    " ",
    el("span.badge", {}, "guess"),
    scores && el("span.small.quiet", {}, ` Scores: ${scores}`),
  ];
  return {
    belief: place,
    name,
    words: [el("strong", {}, name), `: ${believedType(place)}`, guess],
  };
}

/** @type {(item: Item, place: string | undefined) => Line} */
function itemLine(item, place) {
  const where = [item.label, whereabouts(item), place && `in ${place}`];
  const words = [
    el("strong", {}, item.name),
    `: ${where.filter(Boolean).join(", ")} `,
    staleMark(item),
  ];
  return { belief: /** @type {Belief} */ (item.belief), name: item.name, words };
}

/** @type {Panel} */
export const beliefsPanel = {
  id: "beliefs",
  title: "Beliefs",
  about:
    "What it holds true, and how it came to. A belief is stale when the world has changed behind its back.",
  needsAgent: true,
  async render({ agent, beliefs, figures, placeName }) {
    const { mind, places, items } = await beliefs();
    /** @param {(item: Item) => unknown} test */
    const things = (test) => items.filter(test).map((item) => itemLine(item, placeName(item.room)));
    /** @type {Record<string, Line[]>} */
    const sections = {
      "Stale beliefs": things((item) => item.stale),
      Rules: inOrder(mind.rules).map(([name, belief]) => ({
        belief,
        name,
        words: [
          el("code", {}, name),
          el(
            "span.small.quiet",
            {},
            belief.teacher && ` Taught by ${belief.teacher}.`,
            ` Used ${counted(belief.uses ?? 0, "time")}.`,
          ),
        ],
      })),
      "Know-how": inOrder(mind.skills).map(([name, belief]) => ({
        belief,
        name,
        words: [el("strong", {}, name), " ", el("span.small", {}, skillInWords(belief))],
      })),
      Places: [...places].map(placeLine),
      "Heard of": things((item) => item.heard && !item.stale),
      Things: things((item) => !item.heard && !item.stale),
      Tasks: Object.values(mind.tasks).map((belief) => ({
        belief,
        name: belief.title,
        words: [belief.title, " ", el("span.badge", {}, belief.state), " ", belief.detail],
      })),
    };
    if (!Object.values(sections).flat().length)
      return nothing(`${agent} has noted no beliefs by this tick.`);
    return [
      !figures &&
        nothing("This report leaves out the map of this tick, so it cannot tell what is stale."),
      Object.entries(sections).map(([title, lines]) => section(agent, title, lines)),
    ];
  },
};
