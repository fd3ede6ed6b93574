// What agents are about now, and what has happened so far.
import { own } from "./collections.js";
import { el } from "./dom.js";
import { withPlainGoals } from "./goals.js";
import {
  agentButton,
  capped,
  card,
  nothing,
  row,
  tickButton,
  whyButton,
  whyEntry,
} from "./parts.js";
import { explained, lookInWords, utterance } from "./words.js";

const MOST_SHOWN = 40;
const MOST_IN_THE_CAST = 12;
const MOST_WAITING = 8;
const EFFECTS = ["appear", "change", "move", "remove"];
/** With everyone in view, these would drown the rest. */
const SMALL_STEPS = ["sense", "enter", "go", "join", "report", "inspect", "classify"];

/**
 * The tasks that it has begun and not ended. The first is in hand: that of its last choice, unless
 * it has started another since.
 * @param {Mind} mind
 */
function tasksUnderWay({ tasks, intent }) {
  /** @param {[string, Task]} task */
  const lastHeeded = ([number, { note_id }]) =>
    String(intent.task) === number ? Math.max(note_id, intent.note_id ?? 0) : note_id;
  return Object.entries(tasks)
    .filter(([, { state }]) => state === "started")
    .sort((a, b) => lastHeeded(b) - lastHeeded(a));
}

/** @param {string} words */
function lead(words) {
  return el("span.quiet", {}, `${words}: `);
}

/** @type {(agent: string, plan: Mind["plans"][string] | undefined) => Child} */
function planRow(agent, plan) {
  if (!plan) return null;
  return row(
    [
      el("p", {}, lead("Goal"), el("code", {}, plan.goal)),
      el("p", {}, el("span.quiet", {}, "Its plan, as of "), tickButton(plan.tick)),
      el(
        "ol.steps",
        {},
        (plan.steps ?? []).map((step) => el("li", {}, step)),
      ),
    ],
    whyButton({ agent, note: plan.note_id }, `the plan for ${plan.goal}`),
  );
}

/** @type {(agent: string, mind: Mind, figure: Figure | undefined) => Child} */
function present(agent, mind, figure) {
  const { words, reason, note_id, tick = 0 } = mind.intent;
  const [inHand, ...waiting] = tasksUnderWay(mind);
  const traits = lookInWords(figure?.look, "type");
  /** @type {(label: string, task: [string, Task]) => Child} */
  const taskRow = (label, [, { title, note_id: note }]) =>
    row([lead(label), withPlainGoals(title)], whyButton({ agent, note }, title));
  if (!inHand && !words && !traits) return null;
  return card(
    "Now",
    el(
      "ul.rows",
      {},
      traits && row([lead("Has"), traits], null),
      inHand && taskRow("Task", inHand),
      planRow(agent, own(mind.plans, inHand?.[0] ?? 0) ?? own(mind.plans, 0)),
      note_id !== undefined &&
        row(
          [
            lead("Last chose"),
            el("strong", {}, words),
            reason && `, ${reason}`,
            " ",
            el("span.small", {}, tickButton(tick)),
          ],
          whyButton({ agent, note: note_id }, words ?? ""),
        ),
      capped(waiting, MOST_WAITING, (task) => taskRow("Set aside", task), "li"),
    ),
  );
}

/** One line for each of a small cast. @type {(context: PanelContext) => Promise<Child>} */
async function cast({ source, run, figures, tick, placeName }) {
  if (!figures || run.agents.length > MOST_IN_THE_CAST) return null;
  const lines = figures
    .toSorted((a, b) => a.number - b.number)
    .map(async ({ name, room }) => {
      const titles = tasksUnderWay(await source.mind(name, tick)).map(([, { title }]) =>
        withPlainGoals(title),
      );
      const waiting = titles.slice(1).find((title) => title !== "idle");
      return el(
        "li",
        {},
        agentButton(name),
        el(
          "p",
          {},
          titles.length ? el("strong", {}, titles[0]) : "no task",
          el("span.quiet", {}, `, in ${placeName(room)}`, waiting && `; “${waiting}” waits`),
        ),
      );
    });
  return lines.length > 0 && card("Now", el("ul.cast", {}, await Promise.all(lines)));
}

/** The log says who heard a message. A story says whom it was for. @param {Entry} entry */
function told({ kind, to, words }) {
  if (kind !== "say" && kind !== "mail") return withPlainGoals(words);
  const [, act, content = ""] = /^([\w ]+)(: .*)?$/s.exec(utterance(words)) ?? [];
  if (!act) return words;
  return `${kind === "say" ? "says" : "writes"}${to ? ` to ${to}` : ""} (${act})${content}`;
}

/** The words of an effect begin with what it befell, whoever brought it about. @type {(entry: Entry, agents: string[]) => Child} */
function sentence(entry, agents) {
  const { agent, object = "", kind, words } = entry;
  if (!EFFECTS.includes(kind) || !words.startsWith(`${object} `))
    return [agent && [agentButton(agent), " "], told(entry)];
  return [
    agents.includes(object) ? agentButton(object) : object,
    words.slice(object.length),
    agent && agent !== object && [", through ", agentButton(agent)],
  ];
}

/** @type {(entry: Entry, agents: string[]) => HTMLElement} */
function line(entry, agents) {
  const words = sentence(entry, agents);
  return row(
    el("p.clipped", {}, el("span.small", {}, tickButton(entry.tick)), " ", words),
    whyEntry(entry),
  );
}

/** @type {(context: PanelContext) => Promise<Child>} */
async function past({ source, run, agent, tick }) {
  const unwanted = agent ? ["note", "sense"] : ["note", ...SMALL_STEPS];
  const lacking = source.kindsLacking(tick).filter((kind) => !unwanted.includes(kind));
  const but = [...unwanted, ...lacking];
  const { entries, more } = await source.entries({ agent, but, to: tick, limit: MOST_SHOWN });
  return [
    lacking.length > 0
      ? nothing(`This report leaves out the events of these kinds: ${lacking.join(", ")}.`)
      : !entries.length && nothing("There is nothing to tell yet."),
    el(
      "ol.rows",
      {},
      entries.map((entry) => line(entry, run.agents)),
    ),
    more && el("p.quiet", {}, "Go back in time for earlier events."),
  ];
}

/** @type {Panel} */
export const storyPanel = {
  id: "story",
  title: "Story",
  about: "The latest comes first. Select an agent for its every step.",
  needsAgent: false,
  async render(context) {
    const { source, agent, tick, figures } = context;
    const figure = figures?.find(({ name }) => name === agent);
    const now = agent
      ? source.mind(agent, tick).then((mind) => present(agent, mind, figure))
      : cast(context);
    const parts = [now, past(context)].map((part) =>
      part.catch((error) => nothing(explained(error))),
    );
    return (await Promise.all(parts)).map((part) => el("div", {}, part));
  },
};
