// Sensation streams on a timeline that ends now.
import { grouped } from "./collections.js";
import { el } from "./dom.js";
import { choiceButton, encoded, nothing } from "./parts.js";
import { number } from "./words.js";

const WINDOWS = [30, 100, 300];
const MOST_CHANGES = 500;
const MOST_STREAMS = 40;

/** @typedef {{stream: string, token: string, from: number, to: number}} Spell `to` is excluded. */

/**
 * @param {Entry[]} changes Oldest first. One that stops unstarted began before them.
 * @param {number} now
 */
function spellsOf(changes, now) {
  /** @type {Spell[]} */
  const spells = [];
  /** @type {Map<string, Spell>} */
  const open = new Map();
  /** @type {(sensation: Sensation, from: number) => Spell} */
  const begin = ([stream, token], from) =>
    spells[spells.push({ stream, token, from, to: now + 1 }) - 1];
  for (const { tick, started = [], stopped = [] } of changes) {
    for (const sensation of stopped)
      (open.get(JSON.stringify(sensation)) ?? begin(sensation, changes[0].tick)).to = tick;
    for (const sensation of started) open.set(JSON.stringify(sensation), begin(sensation, tick));
  }
  return spells;
}

/** @type {(spell: {from: number, to: number}, start: number, span: number) => import("./dom.js").Attributes} */
function placed({ from, to }, start, span) {
  const left = Math.max(from, start);
  return { "--at": (left - start) / span, "--share": (to - left) / span };
}

/** @type {(spells: Spell[], start: number, span: number) => HTMLElement[]} */
function streamRows(spells, start, span) {
  const tokens = [...grouped(spells, ({ token }) => token)].sort(([a], [b]) => a.localeCompare(b));
  return tokens.map(([token, own], index) => {
    const now = own.some(({ to }) => to === start + span);
    return el(
      "tr",
      {},
      index === 0 &&
        el("th.quiet", { scope: "rowgroup", rowspan: tokens.length }, spells[0].stream),
      el("th", { scope: "row" }, now ? el("strong", {}, token) : token),
      el(
        "td.wide",
        {},
        el(
          "div.lane",
          {},
          own.map((spell) => {
            const words = `ticks ${spell.from} to ${spell.to - 1}`;
            return el("i", {
              ...placed(spell, start, span),
              role: "img",
              "aria-label": words,
              title: `${token}: ${words}`,
            });
          }),
        ),
      ),
    );
  });
}

/** @type {(agent: string, acts: Entry[], start: number, span: number) => HTMLElement} */
function actRow(agent, acts, start, span) {
  return el(
    "tr",
    {},
    el("th.quiet", { scope: "row", colspan: 2 }, "its acts"),
    el(
      "td.wide",
      {},
      el(
        "div.acts",
        {},
        acts.map(({ tick, kind, object, words }) =>
          el(
            "button",
            {
              ...placed({ from: tick, to: tick + 1 }, start, span),
              "data-choose": encoded({ why: { agent, tick: Math.max(0, tick - 1) } }),
              "aria-label": `Why? At tick ${tick}, ${agent} ${words}`,
              title: `${words}. Click for why.`,
            },
            `${kind} ${object}`,
          ),
        ),
      ),
    ),
  );
}

/** @type {Panel} */
export const sensesPanel = {
  id: "senses",
  title: "Senses",
  about:
    "A bar lasts as long as its sensation, and the right edge is now. What it feels at present is in bold.",
  needsAgent: true,
  async render({ source, agent, tick, pick }) {
    const span = WINDOWS.find((each) => String(each) === pick) ?? WINDOWS[0];
    const start = tick + 1 - span;
    const [changes, recent] = await Promise.all([
      source.entries({ agent, kinds: ["sense"], to: tick, limit: MOST_CHANGES }),
      source.entries({ agent, from: Math.max(0, start), to: tick, limit: MOST_CHANGES }),
    ]);
    const spells = spellsOf(changes.entries.toReversed(), tick).filter(({ to }) => to > start);
    if (!changes.entries.length)
      return nothing(
        `${agent} has sensed nothing by this tick. Only objects and bodies that a scenario gives sensations can be felt.`,
      );
    const streams = [...grouped(spells, ({ stream }) => stream)].sort(([a], [b]) =>
      a.localeCompare(b),
    );
    const acts = recent.entries.filter((entry) => entry.object && entry.agent === agent).reverse();
    return [
      el(
        "div.choices",
        { role: "group", "aria-label": "Length of the timeline" },
        WINDOWS.map((each) => choiceButton(`${each} ticks`, { pick: String(each) }, each === span)),
      ),
      el(
        "table.timeline",
        {},
        el(
          "thead",
          {},
          el(
            "tr",
            {},
            el("td", { colspan: 2 }),
            el(
              "th.wide",
              { scope: "col" },
              el(
                "div.axis",
                {},
                el("span", {}, start >= 0 && `tick ${number(start)}`),
                el("span", {}, `now, ${number(tick)}`),
              ),
            ),
          ),
        ),
        el("tbody", {}, actRow(agent, acts, start, span)),
        streams
          .slice(0, MOST_STREAMS)
          .map(([, own]) => el("tbody", {}, streamRows(own, start, span))),
      ),
      streams.length > MOST_STREAMS &&
        el("p.quiet", {}, `and ${streams.length - MOST_STREAMS} more streams`),
      changes.more &&
        el(
          "p.small.quiet",
          {},
          `A sensation that has lasted unbroken since before tick ${number(changes.entries.at(-1)?.tick ?? 0)} is left out.`,
        ),
    ];
  },
};
