// What an agent expects of each object, and how sure it is.
import { grouped, own } from "./collections.js";
import { el } from "./dom.js";
import { capped, card, nothing, row, sensationChips, tickButton, whyButton } from "./parts.js";
import { byName, counted, percent, sensed } from "./words.js";

const MOST_OBJECTS = 80;

/** Only some of its tries may count: those on the thing as it then showed, and since any doubt. @param {Affordance} affordance */
function basisOf({ tries, like, source, origin }) {
  if (source === "inherited") return `inherited from ${origin}`;
  if (tries) return `from ${tries === 1 ? "1 try" : `${tries} tries`}`;
  if (source === "told") return `${origin} warned of it`;
  if (like) return `judged by its likeness to ${like}`;
  return source === "reasoned" ? "in doubt, as something like it has done harm" : source;
}

/** @param {Affordance} affordance */
function outcomeOf({ outcome = [], tendencies = [] }) {
  if (!outcome.length) return "nothing";
  const shares = new Map(
    tendencies.map(({ sensation, share }) => [sensed([sensation]), percent(share ?? 0)]),
  );
  return sensationChips(
    outcome.map(([stream, token]) => {
      const share = shares.get(sensed([[stream, token]]));
      return [stream, share ? `${token} ${share}` : token];
    }),
  );
}

/** @type {(agent: string, affordance: Affordance, isLatest: boolean) => HTMLElement} */
function expectation(agent, affordance, isLatest) {
  const { verb, thing, appearance = [], confidence = 0, note_id, tick } = affordance;
  return row(
    [
      el(
        "p",
        {},
        !isLatest && [el("span.badge", {}, "earlier"), " "],
        el("strong", {}, verb),
        " brings ",
        outcomeOf(affordance),
      ),
      el(
        "p.small.meter",
        {},
        el("span.bar.framed", {}, el("i.seen", { "--share": confidence })),
        el("span", {}, el("strong", {}, `${percent(confidence)} sure`), `, ${basisOf(affordance)}`),
      ),
      el(
        "p.small.quiet",
        {},
        appearance.length > 0 && `When it shows ${sensed(appearance)}. `,
        "As of ",
        tickButton(tick),
      ),
    ],
    whyButton({ agent, note: note_id }, `${verb} ${thing}`),
  );
}

/** For each verb the latest expectation comes first. @type {(agent: string, thing: string, all: Affordance[], deeds: Mind["deeds"]) => HTMLElement} */
function objectCard(agent, thing, all, deeds) {
  const latestFirst = all.toSorted((a, b) => b.note_id - a.note_id);
  return card(
    thing,
    [...grouped(latestFirst, ({ verb }) => verb)].map(([verb, rows]) => {
      const done = own(deeds, `${verb} ${thing}`);
      return [
        el(
          "p.small.deeds",
          {},
          `${verb}: ${done ? `done ${counted(done, "time")}` : "never done"} in this run`,
        ),
        el(
          "ul.rows",
          {},
          rows.map((each, index) => expectation(agent, each, index === 0)),
        ),
      ];
    }),
  );
}

/** @type {Panel} */
export const expectationsPanel = {
  id: "expectations",
  title: "Expectations",
  about:
    "What it thinks each object would do to it: from its own tries, from a warning, or from a similar object.",
  needsAgent: true,
  async render({ source, agent, tick }) {
    const { affordances, deeds } = await source.mind(agent, tick);
    const objects = [...grouped(Object.values(affordances), ({ thing }) => thing)];
    if (!objects.length)
      return nothing(`${agent} expects nothing of any object yet. That takes a try, or a warning.`);
    objects.sort(([a], [b]) => byName(a, b));
    return capped(
      objects,
      MOST_OBJECTS,
      ([thing, all]) => objectCard(agent, thing, all, deeds),
      "p",
    );
  },
};
