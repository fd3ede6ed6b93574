// What the user has chosen to look at, mirrored in the address so that a view can be linked to.

const ADDRESS_DELAY_MS = 400; // Browsers limit how often a page may rewrite its address.
const WORDS = /** @type {const} */ ([
  "agent",
  "panel",
  "pick",
  "view",
  "layout",
  "agents",
  "places",
  "objects",
]);

/** @type {Choice} */
const DEFAULTS = {
  tick: 0,
  agent: "",
  panel: "story",
  pick: "",
  view: "beliefs",
  layout: "",
  agents: "",
  places: "",
  objects: "",
  why: null,
};

/** @type {Choice} */
export const choice = fromAddress();

/** @type {((changed: Set<string>) => void)[]} */
const listeners = [];
let addressTimer = 0;

/** @returns {Choice} */
export function fromAddress(address = location.href) {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  return {
    ...DEFAULTS,
    ...Object.fromEntries(WORDS.map((key) => [key, fields.get(key) ?? DEFAULTS[key]])),
    tick: Math.max(0, Math.floor(Number(fields.get("tick")))) || 0,
    view: fields.get("view") === "world" ? "world" : DEFAULTS.view,
  };
}

function writeAddress() {
  addressTimer = 0;
  const fields = new URLSearchParams({ tick: String(choice.tick) });
  for (const key of WORDS) {
    if (choice[key] !== DEFAULTS[key]) fields.set(key, choice[key]);
  }
  history.replaceState(history.state, "", `#${fields}`);
}

/** @param {Partial<Choice>} change */
export function choose(change) {
  const keys = /** @type {(keyof Choice)[]} */ (Object.keys(change));
  const changed = new Set(keys.filter((key) => change[key] !== choice[key]));
  if (!changed.size) return;
  Object.assign(choice, change);
  addressTimer ||= setTimeout(writeAddress, ADDRESS_DELAY_MS);
  for (const listener of listeners) listener(changed);
}

/** @param {(changed: Set<string>) => void} listener */
export function onChoice(listener) {
  listeners.push(listener);
}
