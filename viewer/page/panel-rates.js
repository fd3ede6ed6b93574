// Occurrence rates, each split into its prior and what was seen.
import { own } from "./collections.js";
import { el } from "./dom.js";
import { capped, card, choiceButton, nothing, whyButton } from "./parts.js";
import { byName, counted, number, percent } from "./words.js";

const MOST_RATES = 60;
const MOST_PRIORS = 14;
const PARTS = /** @type {const} */ ([
  ["prior", "prior", "prior"],
  ["sightings", "seen", "seen"],
  ["guessed_sightings", "guessed", "seen in a guessed room"],
]);

/** @param {Evidence} evidence */
function rateOf(evidence) {
  return evidence.prior + evidence.sightings + evidence.guessed_sightings;
}

/** @type {(agent: string, rates: [string, Evidence][]) => HTMLElement} */
function rateTable(agent, rates) {
  const most = Math.max(...rates.map(([, evidence]) => rateOf(evidence)));
  /** @param {[string, Evidence]} rate */
  const line = ([thing, evidence]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, thing),
      el(
        "td.wide",
        {},
        el(
          "div.bar",
          {},
          PARTS.map(
            ([part, look]) =>
              evidence[part] > 0 && el(`i.${look}`, { "--share": evidence[part] / most }),
          ),
        ),
      ),
      el("td.figure", {}, number(evidence.prior)),
      el("td.figure", {}, number(evidence.sightings + evidence.guessed_sightings)),
      el("td.figure", {}, el("strong", {}, number(rateOf(evidence)))),
      el("td", {}, whyButton({ agent, note: evidence.note_id }, `the rate of ${thing}`)),
    );
  return el(
    "table",
    {},
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        el("th", { scope: "col", colspan: 2 }, "Thing"),
        ["Prior", "Seen", "Rate"].map((title) => el("th.figure", { scope: "col" }, title)),
        el("td"),
      ),
    ),
    el("tbody", {}, rates.slice(0, MOST_RATES).map(line)),
  );
}

/** @type {Panel} */
export const ratesPanel = {
  id: "rates",
  title: "Rates",
  about:
    "What it expects to find in each type of place. Common sense gives a prior of 1, and each visit that shows the thing adds 1.",
  needsAgent: true,
  async render({ source, agent, tick, pick }) {
    const mind = await source.mind(agent, tick);
    const evidence = Object.entries(mind.evidence).sort(([a], [b]) => byName(a, b));
    if (!evidence.length)
      return nothing(
        `${agent} has no rates yet. They come as it looks around rooms whose type it knows or guesses.`,
      );
    const [type, things] = evidence.find(([each]) => each === pick) ?? evidence[0];
    const rates = Object.entries(things).sort((a, b) => rateOf(b[1]) - rateOf(a[1]));
    const { certain = 0, guessed = 0 } = own(mind.visits, type) ?? {};
    const priors = Object.entries(own(mind.priors, type) ?? {}).sort((a, b) => b[1] - a[1]);
    return [
      el(
        "div.choices",
        { role: "group", "aria-label": "Type of place" },
        evidence.map(([each]) => choiceButton(each, { pick: each }, each === type)),
      ),
      card(
        `${type}, after ${counted(certain + guessed, "visit")}`,
        el(
          "ul.legend",
          {},
          PARTS.map(([, look, words]) => el("li", {}, el(`i.key.part.${look}`), words)),
        ),
        rateTable(agent, rates),
        rates.length > MOST_RATES &&
          el("p.quiet", {}, `and ${rates.length - MOST_RATES} rarer things`),
      ),
      card(
        "What common sense expects there",
        priors.length
          ? el(
              "p.choices",
              {},
              capped(
                priors,
                MOST_PRIORS,
                ([thing, chance]) =>
                  el("span.chip", {}, `${thing} `, el("span.quiet", {}, percent(chance))),
                "span",
              ),
            )
          : el("p.quiet", {}, "It says nothing of this type of place."),
      ),
    ];
  },
};
