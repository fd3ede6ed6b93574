// Puts numbers and beliefs into English.
import { withPlainGoals } from "./goals.js";

const grouping = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

const DAY_MS = 86_400_000;

/** @type {Clock | null} */
let clock = null;

/** @param {Clock | null} runs */
export function setClock(runs) {
  clock = runs;
}

/**
 * As in "day 2, 12:20", or "" for a run without a clock.
 * @param {number} tick
 */
export function timeOf(tick) {
  if (!clock) return "";
  const ms = clock.starts_ms + tick * clock.tick_ms;
  const hasSeconds = clock.tick_ms % 60_000 || clock.starts_ms % 60_000;
  const time = new Date(ms % DAY_MS).toISOString().slice(11, hasSeconds ? 19 : 16);
  return `day ${number(Math.floor(ms / DAY_MS) + 1)}, ${time}`;
}

/** @param {number} tick */
export function when(tick) {
  return timeOf(tick) || `tick ${number(tick)}`;
}

/** Orders names as people do, and the same whichever source lists them. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

/** @param {number} value */
export function figure(value) {
  return Number.isInteger(value) || Math.abs(value) >= 1
    ? number(value)
    : String(Number(value.toPrecision(3)));
}

/** @param {Trait} trait */
export function traitInWords(trait) {
  return typeof trait === "number" ? figure(trait) : trait;
}

/**
 * As in "health ill, age 3".
 * @type {(look: Look | undefined, ...but: string[]) => string}
 */
export function lookInWords(look = {}, ...but) {
  return Object.entries(look)
    .filter(([name]) => !but.includes(name))
    .map(([name, trait]) => `${name} ${traitInWords(trait)}`)
    .join(", ");
}

/** @param {number} value */
export function number(value) {
  return grouping.format(value);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} text
 * @param {number} most
 */
export function shortened(text, most) {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** @param {Sensation[]} sensations */
export function sensed(sensations) {
  return sensations.map((sensation) => sensation.join(" ")).join(", ");
}

/** @param {{source?: string, origin?: Word}} belief */
export function provenance({ source, origin }) {
  if (source === "given") return "given by the scenario";
  if (!origin) return source ?? "";
  if (source === "told") return `told by ${origin}`;
  return source === "inherited" ? `inherited from ${origin}` : `${source}: ${origin}`;
}

/** @param {PlaceBelief} place */
export function believedType({ type, guessed, confidence }) {
  if (!type || type === "unknown") return "type unknown";
  if (!guessed) return type;
  return confidence === undefined ? `${type}?` : `${type}? ${percent(confidence)} sure`;
}

/**
 * The best scores behind a guess.
 * @param {PlaceBelief} place
 */
export function bestScores({ guessed, scores = {} }) {
  if (!guessed) return [];
  const ranked = Object.entries(scores)
    .filter(([, score]) => score >= 0.005)
    .sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, 3).map(([type, score]) => `${type} ${number(score)}`);
}

/**
 * What was said, without the log's account of who heard it and of its conversation.
 * @param {string} words As in "is heard by ann (inform): hello", or "is heard by ann (agree)".
 */
export function utterance(words) {
  return words
    .replace(/^.*? \(([\w ]+)\)(?:(: )|, in .*$|$)/s, "$1$2")
    .replace(/, in \S+\/\w+ \d+(, to be answered by tick \d+)?$/, "")
    .replace(/^([\w ]+: )the task ("achieve .*")$/s, (_, act, task) => act + withPlainGoals(task));
}

/** @param {unknown} error */
export function explained(error) {
  return error instanceof Error ? error.message : String(error);
}
