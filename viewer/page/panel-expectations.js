// What an agent expects of each object, and how sure it is.
import { grouped } from "./collections.js";
import { el } from "./dom.js";
import { capped, card, nothing, row, sensationChips, whyButton } from "./parts.js";
import { counted, percent, sensed } from "./words.js";

const MOST_OBJECTS = 80;

/** @param {Affordance} affordance */
function basisOf({ tries, like, source, origin }) {
  if (tries) return `tried ${counted(tries, "time")}`;
  if (source === "told") return `untried; ${origin} warned of it`;
  return like ? `untried; it is like ${like}` : "untried";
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

/** @type {(agent: string, affordance: Affordance) => HTMLElement} */
function expectation(agent, affordance) {
  const { verb, thing, appearance = [], confidence = 0, note_id } = affordance;
  return row(
    [
      el("p", {}, el("strong", {}, verb), " brings ", outcomeOf(affordance)),
      el(
        "p.small.meter",
        {},
        el("span.bar.framed", {}, el("i.seen", { "--share": confidence })),
        el("span", {}, el("strong", {}, `${percent(confidence)} sure`), `, ${basisOf(affordance)}`),
      ),
      appearance.length > 0 && el("p.small.quiet", {}, `When it shows ${sensed(appearance)}`),
    ],
    whyButton({ agent, note: note_id }, `${verb} ${thing}`),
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
    const { affordances = {} } = await source.mind(agent, tick);
    const objects = [...grouped(Object.values(affordances), ({ thing }) => thing)];
    if (!objects.length)
      return nothing(`${agent} expects nothing of any object yet. That takes a try, or a warning.`);
    objects.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
    return capped(
      objects,
      MOST_OBJECTS,
      ([thing, own]) =>
        card(
          thing,
          el(
            "ul.rows",
            {},
            own.map((affordance) => expectation(agent, affordance)),
          ),
        ),
      "p",
    );
  },
};
