// What has happened so far, and what the selected agent is about.
import { el } from "./dom.js";
import { agentButton, card, nothing, row, tickButton, whyButton, whyEntry } from "./parts.js";

const MOST_SHOWN = 40;

/** @type {(agent: string, mind: Mind) => Child} */
function present(agent, { intent = {}, tasks = {} }) {
  const task = Object.values(tasks).findLast(({ state }) => state === "started");
  const doing = intent.words;
  if (!task && !doing) return null;
  return card(
    "Now",
    el(
      "ul.rows",
      {},
      task &&
        row(
          [el("span.quiet", {}, "Task: "), task.title],
          whyButton({ agent, note: task.note_id }, task.title),
        ),
      doing &&
        row(
          [
            el("span.quiet", {}, "Last chose: "),
            el("strong", {}, doing),
            intent.reason && `, ${intent.reason}`,
          ],
          whyButton({ agent, note: intent.note_id }, doing),
        ),
    ),
  );
}

/** @param {Entry} entry */
function line(entry) {
  const words = el("p.clipped", {}, entry.agent && [agentButton(entry.agent), " "], entry.words);
  return row([el("p.small", {}, tickButton(entry.tick)), words], whyEntry(entry));
}

/** @type {Panel} */
export const storyPanel = {
  id: "story",
  title: "Story",
  about: "What has happened, with the latest first.",
  needsAgent: false,
  async render({ source, agent, tick }) {
    const [mind, { entries, more }] = await Promise.all([
      agent ? source.mind(agent, tick).catch(() => ({})) : {},
      source.entries({ agent, to: tick, limit: 4 * MOST_SHOWN }),
    ]);
    const told = entries.filter(({ kind }) => kind !== "sense").slice(0, MOST_SHOWN);
    return [
      el("div", {}, present(agent, mind)),
      told.length
        ? el("ol.rows", {}, told.map(line))
        : nothing(more ? "Of late there have been only sensations." : "Nothing has happened yet."),
    ];
  },
};
