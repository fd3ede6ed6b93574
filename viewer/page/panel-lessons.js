// Each lesson's proof tree, and the rule drawn from it.
import { el } from "./dom.js";
import { agentButton, card, nothing, tickButton, whyEntry } from "./parts.js";

const MOST_ENTRIES = 60;

/**
 * @param {ProofStep[]} steps In pre-order. Those of this level and below are taken from it.
 * @param {number} depth
 * @returns {HTMLElement[]}
 */
function branches(steps, depth) {
  const items = [];
  while (steps.length && (steps[0].depth ?? 0) >= depth) {
    const [{ proved, rule }] = steps.splice(0, 1);
    const below = branches(steps, depth + 1);
    const basis = rule
      ? el("p.small.quiet", {}, "by ", el("code", {}, rule))
      : el("span.small.quiet", {}, " ✓ checked");
    items.push(
      el(
        "li",
        {},
        el(rule ? "div.node" : "div.node.leaf", {}, el("code", {}, proved), basis),
        below.length > 0 && el("ul", {}, below),
      ),
    );
  }
  return items;
}

/** @param {Entry} entry */
function ruleBox(entry) {
  const title =
    entry.kind === "forget"
      ? "A rule forgotten"
      : entry.kind === "inherit"
        ? "A rule inherited"
        : "The rule drawn from it";
  return el(
    "div.rule",
    {},
    el("div.heading", {}, el("h4", {}, title), whyEntry(entry)),
    [entry.rule, ...(entry.support ?? [])].map((text) => el("p", {}, el("code", {}, text))),
    (entry.classes ?? []).map(({ type, kind_of }) =>
      el("p.small.quiet", {}, `It took ${type} to be a kind of ${kind_of}.`),
    ),
    entry.reason && el("p.small.quiet", {}, entry.reason),
  );
}

/** @type {(lesson: Entry, rules: Entry[]) => HTMLElement} */
function lessonCard(lesson, rules) {
  const [agent, partner] = [lesson.agent ?? "", lesson.partner ?? ""];
  const teaching = lesson.role === "instructor";
  return card(
    [el("code", {}, lesson.goal), " ", el("span.badge", {}, lesson.reason)],
    el(
      "p",
      {},
      agentButton(teaching ? agent : partner),
      " teaches ",
      agentButton(teaching ? partner : agent),
      ", ",
      tickButton(lesson.tick),
      lesson.detail && `: ${lesson.detail}`,
    ),
    teaching &&
      el("p.small.quiet", {}, "The proof is the learner's. Select the learner to see it."),
    lesson.proof && el("ul.tree", { "aria-label": "Proof" }, branches([...lesson.proof], 0)),
    rules.map(ruleBox),
  );
}

/** @type {Panel} */
export const lessonsPanel = {
  id: "lessons",
  title: "Lessons",
  about:
    "A learner proves the example from what it perceives. The leaves of the proof, made general, become its rule.",
  needsAgent: false,
  async render({ source, agent, tick }) {
    const kinds = ["lesson", "learn", "inherit", "forget"];
    const { entries, more } = await source.entries({ agent, kinds, to: tick, limit: MOST_ENTRIES });
    const reports = entries.filter(
      ({ kind, role }) => kind === "lesson" && (agent || role !== "instructor"),
    );
    const lessons = reports.filter(
      (report) =>
        report ===
        reports.find(
          (each) => each.conversation === report.conversation && each.agent === report.agent,
        ),
    );
    /** @param {Entry} rule */
    const lessonOf = (rule) =>
      lessons.find(
        (each) =>
          each.tick === rule.tick && each.agent === rule.agent && each.concept === rule.concept,
      );
    const rules = entries.filter(({ kind }) => kind !== "lesson");
    if (!entries.length)
      return nothing(
        agent
          ? `${agent} has had no lesson by this tick.`
          : "Nobody has had a lesson by this tick.",
      );
    return [
      lessons.map((lesson) =>
        lessonCard(
          lesson,
          rules.filter((rule) => lessonOf(rule) === lesson),
        ),
      ),
      rules
        .filter((rule) => !lessonOf(rule))
        .map((rule) => card([rule.agent, ", ", tickButton(rule.tick)], ruleBox(rule))),
      more && el("p.quiet", {}, "Go back in time for earlier lessons."),
    ];
  },
};
