// Each lesson's proof tree, and the rule drawn from it.
import { el } from "./dom.js";
import { agentButton, card, nothing, skillInWords, tickButton, whyEntry } from "./parts.js";

const MOST_CARDS = 20;
const ENTRIES_AT_ONCE = 200;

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

/** @type {(entry: Entry, isFromLesson: boolean) => HTMLElement} */
function ruleBox(entry, isFromLesson) {
  const title = entry.skill
    ? `How to ${entry.skill.verb}${entry.teacher ? `, from ${entry.teacher}` : ""}`
    : isFromLesson
      ? "The rule drawn from it"
      : `A rule ${{ forget: "forgotten", inherit: "inherited" }[entry.kind] ?? "learned"}`;
  return el(
    "div.rule",
    {},
    el("div.heading", {}, el("h4", {}, title), whyEntry(entry)),
    entry.skill && el("p.small", {}, skillInWords(entry.skill)),
    [entry.rule ?? [], entry.support ?? []].flat().map((text) => el("p", {}, el("code", {}, text))),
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
    rules.map((rule) => ruleBox(rule, rule.kind === "learn")),
  );
}

/**
 * The latest entries that are worth a card, with all others of their ticks. A lesson is noted by
 * both sides, as it begins and as it ends, so it reads on until it has enough.
 * @type {(source: Source, agent: string, tick: number) => Promise<{lessons: Entry[], rules: Entry[], more: boolean}>}
 */
async function latest(source, agent, tick) {
  const kinds = ["lesson", "learn", "inherit", "forget"];
  /** @type {Map<string, Entry>} */
  const lessons = new Map();
  /** @type {Entry[]} */
  const rules = [];
  /** @type {Entry | undefined} */
  let last;
  for (let more = true; more;) {
    const page = await source.entries({
      agent,
      kinds,
      to: tick,
      after: last?.n,
      limit: ENTRIES_AT_ONCE,
    });
    for (const entry of page.entries) {
      const isFull = Math.max(lessons.size, rules.length) >= MOST_CARDS;
      if (isFull && (entry.tick !== last?.tick || entry.agent !== last.agent))
        return { lessons: [...lessons.values()], rules, more: true };
      const known = lessons.get(entry.conversation ?? "");
      if (entry.kind !== "lesson") rules.push(entry);
      // The learner's account has the proof.
      else if (
        !known ||
        (known.role === "instructor" && entry.role !== "instructor" && entry.reason !== "under way")
      )
        lessons.set(entry.conversation ?? "", entry);
      last = entry;
    }
    more = page.more;
  }
  return { lessons: [...lessons.values()], rules, more: false };
}

/** @type {Panel} */
export const lessonsPanel = {
  id: "lessons",
  title: "Lessons",
  about:
    "A learner proves the example from what it perceives. The leaves of the proof, made general, become its rule.",
  needsAgent: false,
  async render({ source, agent, tick }) {
    const { lessons, rules, more } = await latest(source, agent, tick);
    /** @param {Entry} rule */
    const lessonOf = (rule) =>
      lessons.find(
        (each) =>
          each.tick === rule.tick && each.agent === rule.agent && each.concept === rule.concept,
      );
    if (!lessons.length && !rules.length)
      return nothing(
        agent
          ? `${agent} has had no lesson by this tick.`
          : "Nobody has had a lesson by this tick.",
      );
    const cards = [...lessons, ...rules.filter((rule) => !lessonOf(rule))].sort(
      (a, b) => b.n - a.n,
    );
    return [
      cards.map((entry) =>
        entry.kind === "lesson"
          ? lessonCard(
              entry,
              rules.filter((rule) => lessonOf(rule) === entry),
            )
          : card(
              [agentButton(entry.agent ?? ""), ", ", tickButton(entry.tick)],
              ruleBox(entry, false),
            ),
      ),
      more && el("p.quiet", {}, "Go back in time for earlier lessons."),
    ];
  },
};
