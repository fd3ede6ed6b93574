// Sensation streams on a timeline that ends now.
import { grouped } from "./collections.js";
import { el } from "./dom.js";
import { choiceButton, encoded, nothing, questionAbout } from "./parts.js";
import { byName, number } from "./words.js";

const WINDOWS = [30, 100, 300];
const MOST_ENTRIES = 5000; // Sensations change once a tick at most, so all of those come.
const MOST_STREAMS = 40;
/** The changes that an act brings about name its doer too. */
const NO_ACTS = [
  "sense",
  "go",
  "say",
  "mail",
  "change",
  "appear",
  "move",
  "remove",
  "spawn",
  "tie",
  "untie",
];

/** @typedef {{stream: string, token: string, from: number, to: number}} Spell `to` is excluded. */

/**
 * Works back from what is felt now, so a sensation is there however long ago it began.
 * @param {Mind["senses"]} felt
 * @param {Entry[]} changes Those since `start`, newest first.
 * @param {number} start
 * @param {number} now
 */
function spellsOf(felt, changes, start, now) {
  /** @type {Spell[]} */
  const spells = Object.values(felt).map(([stream, token, from]) => ({
    stream,
    token,
    from,
    to: now + 1,
  }));
  /** @type {Map<string, Spell>} Those whose start is still to be found. */
  const ended = new Map();
  for (const { tick, started = [], stopped = [] } of changes) {
    for (const sensation of started) {
      const spell = ended.get(JSON.stringify(sensation));
      if (spell) spell.from = tick;
      ended.delete(JSON.stringify(sensation));
    }
    for (const [stream, token] of stopped) {
      spells.push({ stream, token, from: -Infinity, to: tick });
      ended.set(JSON.stringify([stream, token]), spells[spells.length - 1]);
    }
  }
  return spells.filter(({ to }) => to > start);
}

/** @type {(spell: {from: number, to: number}, start: number, span: number) => import("./dom.js").Attributes} */
function placed({ from, to }, start, span) {
  const left = Math.max(from, start);
  return { "--at": (left - start) / span, "--share": (to - left) / span };
}

/** @type {(spells: Spell[], start: number, span: number) => HTMLElement[]} */
function streamRows(spells, start, span) {
  const tokens = [...grouped(spells, ({ token }) => token)].sort(([a], [b]) => byName(a, b));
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
            const words =
              spell.from < 0
                ? `until tick ${spell.to - 1}`
                : `ticks ${spell.from} to ${spell.to - 1}`;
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
        acts.map((act) =>
          el(
            "button",
            {
              ...placed({ from: act.tick, to: act.tick + 1 }, start, span),
              "data-choose": encoded({ why: questionAbout(act) }),
              "aria-label": `Why? At tick ${act.tick}, ${agent} ${act.words}`,
              title: `${act.words}. Click for why.`,
            },
            `${act.kind === "failed" ? `failed ${act.verb}` : act.kind} ${act.object}`,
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
    const lately = { agent, from: Math.max(0, start), to: tick, limit: MOST_ENTRIES };
    const [{ senses }, changes, recent] = await Promise.all([
      source.mind(agent, tick),
      source.entries({ ...lately, kinds: ["sense"] }),
      source.entries({ ...lately, but: NO_ACTS }),
    ]);
    const spells = spellsOf(senses, changes.entries, start, tick);
    if (
      !spells.length &&
      !(await source.entries({ agent, kinds: ["sense"], to: tick, limit: 1 })).entries.length
    )
      return nothing(
        `${agent} has sensed nothing by this tick. Only objects and bodies that a scenario gives sensations can be felt.`,
      );
    const streams = [...grouped(spells, ({ stream }) => stream)].sort(([a], [b]) => byName(a, b));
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
      recent.more && el("p.quiet", {}, "Its earlier acts are left out."),
    ];
  },
};
