// Asks why, and shows the chain of causes over the panel.
import { choice, choose, onChoice } from "./choice.js";
import { byId, el, show } from "./dom.js";
import {
  UNEXPLAINED,
  agentButton,
  consultation,
  linkButton,
  nothing,
  questionAbout,
  tickButton,
} from "./parts.js";
import { counted, explained, provenance } from "./words.js";

const MOST_INDENTS = 12; // Any more would not fit a phone.

/** @type {(step: Step, joint: string, hidden: number, agents: Set<string>) => HTMLElement} */
function node(step, joint, hidden, agents) {
  const { agent, note, source } = step;
  const grounds = step.kind === "message" ? "message" : source !== "reasoned" && provenance(step);
  /** @param {string} words */
  const onward = (words) =>
    note ? linkButton(words, { why: { agent, note } }) : el("span.quiet", {}, words);
  return el(
    "div.node",
    {},
    el(
      "p",
      {},
      joint && el("em.quiet", {}, `${joint} `),
      el(
        "span.step",
        {},
        agents.has(agent) ? agentButton(agent) : el("strong", {}, agent),
        " ",
        step.words,
      ),
    ),
    el(
      "p.small",
      {},
      tickButton(step.tick),
      " ",
      grounds && el("span.badge", {}, grounds),
      " ",
      step.repeat && onward("explained elsewhere in this answer"),
      hidden > 0 && onward(counted(hidden, "more cause")),
    ),
    step.consultation && consultation(step.consultation),
  );
}

/**
 * A lone cause goes straight under its effect, so only a fork takes up width.
 * @type {(step: Step, joint: string, indents: number, agents: Set<string>) => Child}
 */
function chain(step, joint, indents, agents) {
  const { causes = [], more = 0, note } = step;
  if (causes.length > 1 && indents >= MOST_INDENTS && note)
    return node(step, joint, causes.length + more, agents);
  /** @type {(cause: Step, deeper: number) => Child} */
  const below = (cause, deeper) =>
    chain(cause, cause.inferred ? "after" : "because", deeper, agents);
  return [
    node(step, joint, more, agents),
    causes.length === 1
      ? below(causes[0], indents)
      : causes.length > 1 &&
        el(
          "ul",
          {},
          causes.map((cause) => el("li", {}, below(cause, indents + 1))),
        ),
  ];
}

/** @type {(step: Step) => boolean} */
function hasGuess({ inferred, causes = [] }) {
  return inferred || causes.some(hasGuess);
}

/** @type {(answer: Answer, agents: Set<string>) => Child} */
function answered({ answer }, agents) {
  if (!answer) return nothing("No reason for that was noted.");
  return [
    el("div.tree.reasons", {}, chain(answer, "", 0, agents)),
    hasGuess(answer) &&
      el(
        "p.small.quiet",
        {},
        "“After” is a link that Wits drew from the order of notes, where the agent named no cause.",
      ),
  ];
}

/**
 * Its latest choice, or for an agent that notes none, the last thing that it did or underwent.
 * @type {(source: Source, agent: string, tick: number) => Promise<Question | undefined>}
 */
async function latestOf(source, agent, tick) {
  const note = (await source.mind(agent, tick)).intent.note_id;
  if (note) return { agent, note };
  const { entries } = await source.entries({
    agent,
    but: [...UNEXPLAINED, "report"],
    to: tick,
    limit: 100,
  });
  const latest = entries.find((entry) => entry.agent === agent || entry.object === agent);
  return latest && questionAbout(latest);
}

/** @type {(source: Source, agents: () => string[]) => void} */
export function startWhy(source, agents) {
  const sheet = byId("why");
  /** @type {Element | null} */
  let asker = null;

  /** @param {NonNullable<Choice["why"]>} wish */
  async function ask(wish) {
    const question =
      "note" in wish || "entry" in wish ? wish : await latestOf(source, wish.agent, choice.tick);
    return answered(question ? await source.why(question) : {}, new Set(agents()));
  }

  /** @param {NonNullable<Choice["why"]>} wish */
  async function open(wish) {
    if (!sheet.contains(document.activeElement)) asker = document.activeElement;
    sheet.hidden = false;
    sheet.ariaBusy = "true";
    byId("panel").inert = true;
    show(byId("why-answer"), nothing("Following the chain…"));
    byId("why-title").focus();
    const body = await ask(wish).catch((error) => nothing(explained(error)));
    if (choice.why !== wish) return;
    show(byId("why-answer"), body);
    sheet.ariaBusy = "false";
  }

  function close() {
    const hadFocus = sheet.contains(document.activeElement);
    sheet.hidden = true;
    byId("panel").inert = false;
    if (hadFocus)
      (asker instanceof HTMLElement && asker.isConnected ? asker : byId("panel")).focus();
  }

  byId("why-close").addEventListener("click", () => choose({ why: null }));
  onChoice((changed) => {
    if (changed.has("why")) void (choice.why ? open(choice.why) : close());
    else if (changed.has("panel")) choose({ why: null });
  });
}
