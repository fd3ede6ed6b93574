// The world as one agent believes it to be, and where that is out of date.
import { phrase, ranked } from "./plan.js";

/** @typedef {import("./plan.js").Plan} Plan */

const NEAR_ENOUGH_MM = 500;
const DEEPEST_NESTING = 20; // Beliefs from different times can form a circle.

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
  const [, room, x, y, , relation, host] = truth;
  const [, believedHost] = hostOf(thing);
  const place = plan.rooms[room]?.name;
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

/**
 * @param {Plan} plan
 * @param {string} name
 * @param {ThingBelief} thing
 * @param {Map<number, ObjectRow>} objects
 * @returns {Item}
 */
function believedItem(plan, name, thing, objects) {
  const room = plan.roomNumbers.get(thing.place ?? "") ?? -1;
  const [relation, host] = hostOf(thing);
  const truth = objects.get(plan.objectNumbers.get(name) ?? -1);
  const moved = displacement(plan, thing, truth);
  const color = truth?.[7];
  return {
    ...plan.spot(room, thing.position?.x ?? 0, thing.position?.y ?? 0),
    name,
    label: phrase(thing.lid === "open" ? thing.lid : null, thing.color, thing.type || "something"),
    room,
    size: (thing.size ?? 0) / 1000,
    color: thing.color ?? "",
    host,
    relation,
    rank: 0,
    belief: thing,
    moved: moved !== "",
    stale: moved || (thing.color && color && color !== thing.color ? `it is now ${color}` : ""),
  };
}

/**
 * Hearsay names a room but no spot, so the thing goes in the middle.
 * @param {Plan} plan
 * @param {string} name
 * @param {Hearsay} hearsay
 * @param {Map<number, ObjectRow>} objects
 * @returns {Item}
 */
function heardItem(plan, name, hearsay, objects) {
  const place = typeof hearsay.place === "string" ? hearsay.place : hearsay.place?.name;
  const item = believedItem(plan, name, { ...hearsay, place }, objects);
  const room = plan.rooms[item.room];
  const middle = room && { x: room.x + room.width / 2, y: room.y + room.height / 2 };
  return { ...item, ...middle, heard: true, relation: "in", host: place ?? "" };
}

/**
 * A thing that is still in or on its host has moved if the host has.
 * @param {Item[]} items
 */
function spreadStaleness(items) {
  const byName = new Map(items.map((item) => [item.name, item]));
  for (const item of items) {
    let host = byName.get(item.host);
    for (let depth = 0; host && !item.stale && depth < DEEPEST_NESTING; depth++) {
      if (host.moved) item.stale = `it has moved with ${host.name}`;
      host = byName.get(host.host);
    }
  }
}

/**
 * @param {Source} source
 * @param {Plan} plan
 * @param {import("./reel.js").Reel} reel
 * @param {string} agent
 * @returns {Promise<Beliefs>}
 */
export async function readBeliefs(source, plan, reel, agent) {
  // The reel may move on while we wait, and a belief must be judged by the world of its own tick.
  const objects = new Map(reel.objects);
  const mind = await source.mind(agent, reel.tick);
  const items = [
    ...Object.entries(mind.things ?? {}).map(([name, thing]) =>
      believedItem(plan, name, thing, objects),
    ),
    ...Object.entries(mind.hearsay ?? {}).map(([name, heard]) =>
      heardItem(plan, name, heard, objects),
    ),
  ];
  spreadStaleness(items);
  return { agent, mind, places: new Map(Object.entries(mind.places ?? {})), items: ranked(items) };
}
