// Puts numbers and beliefs into English.

const grouping = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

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
 * What was said, without the log's account of who heard it.
 * @param {string} words As in "is heard by ann (inform): hello", or "is heard by ann (agree)".
 */
export function utterance(words) {
  return words.replace(/^.*? \((\w+)\)(?:(: )|, in .*$|$)/s, "$1$2");
}

/** @param {unknown} error */
export function explained(error) {
  return error instanceof Error ? error.message : String(error);
}
