// Pieces that the panels share. A button says in `data-choose` what it chooses, and main.js does it.
import { el } from "./dom.js";
import { number } from "./words.js";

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

/**
 * An act or a message is logged on the tick after the agent chose it, or later.
 * @param {Entry} entry
 */
export function whyEntry({ agent, note_id, id, tick, kind, words }) {
  if (!agent || ["join", "leave", "sense", "bounce"].includes(kind)) return null;
  const about = `${agent} ${words}`;
  if (note_id) return whyButton({ agent, note: note_id }, about);
  if (id && (kind === "say" || kind === "mail")) return whyButton({ agent, message: id }, about);
  return whyButton({ agent, tick: Math.max(0, tick - 1) }, about);
}

/** @param {string} agent */
export function agentButton(agent) {
  return el("button.link.name", { "data-choose": encoded({ agent }) }, agent);
}

/** @param {number} tick */
export function tickButton(tick) {
  return el(
    "button.link.tick",
    { "data-choose": encoded({ tick }), "aria-label": `Go to tick ${tick}` },
    `tick ${number(tick)}`,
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
