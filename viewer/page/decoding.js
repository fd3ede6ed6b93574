// Spells out a message's content, field by field.
import { el } from "./dom.js";
import { capped, sensationChips } from "./parts.js";
import { counted } from "./words.js";

const MOST_LISTED = 12;
const CONTENTS = [
  "text",
  "data",
  "places",
  "invitation",
  "lesson",
  "question",
  "reply",
  "verdict",
  "warning",
  "where",
  "sightings",
  "how",
  "skills",
  "commission",
  "bid",
  "json",
];
const IN_RULE_LANGUAGE = ["goal", "rule", "rules", "example", "lack", "when", "then"];

/** @typedef {Record<string, unknown>} Fields */

/** Messages that read better on one line than as fields. @type {Record<string, (value: Fields) => Child>} */
const ONE_LINERS = {
  place: ({ name, type, guessed }) =>
    `${name}: ${type ?? "type unknown"}${guessed ? " (a guess)" : ""}`,
  places: (place) => ONE_LINERS.place(place),
  task: ({ title }) => String(title ?? ""),
  bid: ({ ticks }) => `It would take ${counted(Number(ticks ?? 0), "tick")}.`,
  operational: ({ name, arity }) => el("code", {}, `${name}/${arity ?? 0}`),
  classes: ({ type, kind_of }) => `${type} is a kind of ${kind_of}`,
  origin: ({ instructor, theory, version, hops }) =>
    `${instructor}'s theory “${theory}”, version ${version ?? 0}${hops ? `, at ${hops} removes` : ""}`,
};

/** @type {(name: string, value: unknown) => Child} */
function decoded(name, value) {
  if (Array.isArray(value)) {
    if (value.every(Array.isArray)) return sensationChips(/** @type {Sensation[]} */ (value));
    return el(
      "ul",
      {},
      capped(value, MOST_LISTED, (each) => el("li", {}, decoded(name, each)), "li"),
    );
  }
  if (typeof value !== "object" || value === null) {
    return IN_RULE_LANGUAGE.includes(name) ? el("code", {}, String(value)) : String(value);
  }
  const fields = /** @type {Fields} */ (value);
  if (name in fields && Array.isArray(fields[name])) return decoded(name, fields[name]); // A mere wrapper.
  if (Object.hasOwn(ONE_LINERS, name)) return ONE_LINERS[name](fields);
  if (!Object.keys(fields).length) return "nothing";
  return el(
    "dl.fields",
    {},
    Object.entries(fields).map(([key, each]) => [
      el("dt", {}, key.replaceAll("_", " ")),
      el("dd", {}, decoded(key, each)),
    ]),
  );
}

/**
 * @param {Entry} message
 * @returns {{kind: string, body: Child} | null}
 */
export function contentOf(message) {
  const kind = CONTENTS.find((name) => name in message);
  if (!kind) return null;
  // A user's own JSON may have any names, so none of them is given a meaning.
  return {
    kind,
    body:
      kind === "json" ? el("code", {}, JSON.stringify(message.json)) : decoded(kind, message[kind]),
  };
}
