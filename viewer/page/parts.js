// Pieces that the panels share. A button says in `data-choose` what it chooses, and main.js does it.
import { el } from "./dom.js";
import { counted, number, when } from "./words.js";

/**
 * JSON with nothing in it that `el` would make visible.
 * @param {Partial<Choice>} change
 */
export function encoded(change) {
  return JSON.stringify(change).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** @type {(label: Child, change: Partial<Choice>, pressed?: boolean) => HTMLElement} */
export function choiceButton(label, change, pressed) {
  return el("button", { "data-choose": encoded(change), "aria-pressed": pressed }, label);
}

/** @type {(label: Child, change: Partial<Choice>) => HTMLElement} */
export function linkButton(label, change) {
  return el("button.link", { "data-choose": encoded(change) }, label);
}

/** @type {(question: Question, subject: string) => HTMLElement} */
export function whyButton(question, subject) {
  return el(
    "button.why",
    { "data-choose": encoded({ why: question }), "aria-label": `Why? ${subject}` },
    "Why?",
  );
}

/** @param {Entry} entry */
export function questionAbout({ agent, note_id, n }) {
  return agent && note_id ? { agent, note: note_id } : { entry: n };
}

/** What befalls an agent for no reason of its own, and by no law. */
export const UNEXPLAINED = ["join", "leave", "sense", "bounce"];

/** @param {Entry} entry */
export function whyEntry(entry) {
  const about = entry.agent ? `${entry.agent} ${entry.words}` : entry.words;
  return !UNEXPLAINED.includes(entry.kind) && whyButton(questionAbout(entry), about);
}

/** @param {string} agent */
export function agentButton(agent) {
  return el("button.link.name", { "data-choose": encoded({ agent }) }, agent);
}

/** @param {number} tick */
export function tickButton(tick) {
  return el(
    "button.link.tick",
    {
      "data-choose": encoded({ tick }),
      "aria-label": `Go to tick ${tick}`,
      title: `Tick ${number(tick)}`,
    },
    when(tick),
  );
}

/** @param {Item} item */
export function staleMark({ stale }) {
  return stale && el("span.badge.warning", {}, `✕ stale: ${stale}`);
}

/** @param {Child[]} words */
export function nothing(...words) {
  return el("p.nothing", {}, words);
}

/**
 * Renders the first of many values, and says how many it left out.
 * @template T
 * @param {T[]} values
 * @param {number} most
 * @param {(value: T) => Child} render
 * @param {string} tag For that remark.
 * @returns {Child}
 */
export function capped(values, most, render, tag) {
  const rest = values.length - most;
  return [
    values.slice(0, most).map(render),
    rest > 0 && el(`${tag}.quiet`, {}, `and ${number(rest)} more`),
  ];
}

/** @type {(title: Child, ...body: Child[]) => HTMLElement} */
export function card(title, ...body) {
  return el("section.card", {}, el("h3", {}, title), body);
}

/** @type {(body: Child, action: Child) => HTMLElement} */
export function row(body, action) {
  return el("li.row", {}, el("div", {}, body), action);
}

/** @param {Sensation[]} sensations */
export function sensationChips(sensations) {
  return sensations.map(([stream, token]) => [
    el("span.chip", {}, el("span.quiet", {}, stream), " ", token),
    " ",
  ]);
}

/** @type {(title: string, text: string | undefined) => Child} */
function transcript(title, text) {
  const lines = text?.split("\n").map((line) => el("p", {}, line));
  return (
    lines && [
      el("h4", {}, title),
      el("div.transcript", { tabindex: 0, role: "region", "aria-label": title }, lines),
    ]
  );
}

/** @param {Consultation} call */
export function consultation({
  model,
  prompt,
  answer,
  fault,
  prompt_tokens = 0,
  answer_tokens = 0,
}) {
  const cost =
    prompt_tokens + answer_tokens > 0 &&
    `, ${number(prompt_tokens)} + ${counted(answer_tokens, "token")}`;
  return [
    el("p.small.quiet", {}, model, cost),
    fault && el("p", {}, el("span.badge.warning", {}, `Of no use: ${fault}`)),
    transcript("Prompt", prompt),
    transcript("Answer", answer),
  ];
}

/** @param {Skill} skill */
export function skillInWords({ when: before, then: after }) {
  return [
    before && ["When ", el("code", {}, before), ". "],
    after && ["Then ", el("code", {}, after), "."],
  ];
}
