// The world as one agent believes it to be, and where that is out of date.
import { lidInWords, lidOf, phrase, ranked } from "./plan.js";
import { byName } from "./words.js";

/** @typedef {import("./plan.js").Plan} Plan */

const NEAR_ENOUGH_MM = 500;
const DEEPEST_NESTING = 64; // Beliefs from different times can form a circle.

/**
 * @param {ThingBelief} thing
 * @returns {[relation: string, host: string]}
 */
function hostOf({ held_by, on, inside = [] }) {
  if (held_by) return ["held", held_by];
  if (on) return ["on", on];
  return inside.length ? ["in", inside[0]] : ["", ""];
}

/**
 * Says how a thing's whereabouts differ from a belief, or gives "".
 * @param {Plan} plan
 * @param {ThingBelief} thing
 * @param {ObjectRow | undefined} truth
 */
function displacement(plan, thing, truth) {
  if (!truth) return "it is gone";
  if (thing.beyond) return ""; // A door is in both its rooms.
  const [, room, x, y, , relation, host] = truth;
  const [, believedHost] = hostOf(thing);
  const place = plan.place(room)?.name;
  const withItsHost = host === believedHost;
  if (relation === "held") return withItsHost ? "" : `${host} has it`;
  if (place !== thing.place && !withItsHost) return `it is now in ${place}`;
  if (thing.position && !withItsHost) {
    const distance = Math.hypot(x - (thing.position.x ?? 0), y - (thing.position.y ?? 0));
    if (believedHost || distance > NEAR_ENOUGH_MM)
      return host ? `it is now ${relation} ${host}` : "it has been moved";
  }
  return "";
}

/** @type {(thing: ThingBelief, truth: ObjectRow | undefined) => string} */
function alteration(thing, truth) {
  const [color, lid] = [truth?.[7], truth?.[8]];
  if (thing.color && color && color !== thing.color) return `it is now ${color}`;
  return lidOf(thing.lid) && lid && lid !== thing.lid ? `it is now ${lid}` : "";
}

/**
 * @param {Plan} plan
 * @param {string} name
 * @param {ThingBelief} thing
 * @param {Map<number, ObjectRow> | null} objects Null if the truth is not known.
 * @returns {Item}
 */
function believedItem(plan, name, thing, objects) {
  const room = plan.placeNamed(thing.place ?? "")?.number ?? -1;
  const [relation, host] = hostOf(thing);
  const truth = objects?.get(plan.objectNumbers.get(name) ?? -1);
  const moved = objects ? displacement(plan, thing, truth) : "";
  const doorway = plan.doorway(room, plan.placeNamed(thing.beyond ?? "")?.number);
  const lid = lidOf(thing.lid);
  return {
    ...plan.spot(room, thing.position?.x ?? 0, thing.position?.y ?? 0),
    name,
    label: phrase(lidInWords(lid, doorway), thing.color, thing.type || "something"),
    room,
    size: (thing.size ?? 0) / 1000,
    color: thing.color ?? "",
    host,
    relation,
    rank: 0,
    doorway,
    lid,
    belief: thing,
    moved: moved !== "",
    stale: moved || alteration(thing, truth),
  };
}

/**
 * Hearsay names a room but no spot, so the thing goes in the middle.
 * @param {Plan} plan
 * @param {string} name
 * @param {Hearsay} hearsay
 * @param {Map<number, ObjectRow> | null} objects
 * @returns {Item}
 */
function heardItem(plan, name, hearsay, objects) {
  const place = typeof hearsay.place === "string" ? hearsay.place : hearsay.place?.name;
  const item = believedItem(plan, name, { ...hearsay, place }, objects);
  const room = plan.place(item.room);
  const middle = room && { x: room.x + room.width / 2, y: room.y + room.height / 2 };
  return { ...item, ...middle, heard: true, relation: "in", host: place ?? "" };
}

/**
 * A thing is where its host was last seen, and has moved if that has. What the agent carries has no
 * place of its own.
 * @param {Item[]} items
 * @param {Figure | undefined} self
 */
function followHosts(items, self) {
  const seen = new Map(items.filter((item) => !item.heard).map((item) => [item.name, item]));
  for (const item of seen.values()) {
    let latest = item;
    let host = seen.get(item.host);
    for (let depth = 0; host && depth < DEEPEST_NESTING; depth++) {
      if (host.moved) item.stale ||= `it has moved with ${host.name}`;
      if ((host.belief?.tick ?? 0) > (latest.belief?.tick ?? 0)) latest = host;
      host = seen.get(host.host);
    }
    const { room, x, y } = (!(/** @type {ThingBelief} */ (latest.belief).place) && self) || latest;
    Object.assign(item, { room, x, y });
  }
}

/**
 * @param {Source} source
 * @param {Plan} plan
 * @param {import("./reel.js").Reel} reel
 * @param {{agent: string, tick: number}} whose
 * @returns {Promise<Beliefs>}
 */
export async function readBeliefs(source, plan, reel, { agent, tick }) {
  // The reel may move on while we wait, and a belief must be judged by the world of its own tick.
  const objects = reel.tick === tick ? new Map(reel.objects) : null;
  const self = objects ? reel.agents.get(plan.agentNumbers.get(agent) ?? -1) : undefined;
  const mind = await source.mind(agent, tick);
  const items = [
    ...Object.entries(mind.things).map(([name, thing]) => believedItem(plan, name, thing, objects)),
    ...Object.entries(mind.hearsay).map(([name, heard]) => heardItem(plan, name, heard, objects)),
  ];
  followHosts(items, self && plan.figure(self));
  const places = new Map(Object.entries(mind.places).sort(([a], [b]) => byName(a, b)));
  return { agent, mind, places, items: ranked(items) };
}
