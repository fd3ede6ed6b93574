// Lays a run's places out flat, floor beside floor, and puts its agents and objects on that plan.
import { grouped } from "./collections.js";

const FLOOR_GAP = 3;

/** @param {Box[]} boxes */
function around(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  if (!boxes.length) return { x: 0, y: 0, width: 10, height: 10 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/**
 * Numbers the items that share a host, so that they can be drawn side by side.
 * @param {Item[]} items
 */
export function ranked(items) {
  for (const group of grouped(items, (item) => item.host).values()) {
    group.forEach((item, rank) => (item.rank = rank));
  }
  return items;
}

/** @param {(Word | undefined)[]} words */
export function phrase(...words) {
  return words.filter(Boolean).join(" ");
}

export class Plan {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    const heights = [...new Set(run.places.map(({ area }) => area[2]))].sort((a, b) => a - b);
    /** @type {Room[]} */
    this.rooms = run.places.map(({ name, type, area: [x, y, z, width, depth] }) => ({
      name,
      type,
      floor: heights.indexOf(z),
      shift: { x: 0, y: 0 },
      x: x / 1000,
      y: -(y + depth) / 1000,
      width: width / 1000,
      height: depth / 1000,
    }));
    this.floors = this.#spreadFloors(heights.length);
    this.bounds = around(this.rooms);
    this.doorways = this.#doorways();
    this.roomNumbers = new Map(run.places.map(({ name }, number) => [name, number]));
    this.objectNumbers = new Map(run.objects.map(({ name }, number) => [name, number]));
  }

  /**
   * Moves the floors into a grid that starts at the bottom left, and gives their outlines.
   * @param {number} count
   */
  #spreadFloors(count) {
    if (count < 2) return [];
    const floors = [...grouped(this.rooms, (room) => room.floor)].sort((a, b) => a[0] - b[0]);
    const boxes = floors.map(([, rooms]) => around(rooms));
    const width = Math.max(...boxes.map((box) => box.width)) + FLOOR_GAP;
    const height = Math.max(...boxes.map((box) => box.height)) + FLOOR_GAP;
    const columns = Math.max(1, Math.round(Math.sqrt((1.4 * count * height) / width)));
    return floors.map(([floor, rooms]) => {
      const box = boxes[floor];
      const shift = {
        x: (floor % columns) * width - box.x,
        y: -Math.floor(floor / columns) * height - box.y - box.height,
      };
      for (const room of rooms)
        Object.assign(room, { shift, x: room.x + shift.x, y: room.y + shift.y });
      return around(rooms);
    });
  }

  /** @returns {Doorway[]} One for each side of each door. */
  #doorways() {
    return this.run.places.flatMap(({ doors }, from) =>
      doors.map(({ to, at, exit }) => {
        const room = this.rooms[from];
        const spot = this.spot(from, at[0], at[1]);
        const fromSide = Math.min(
          Math.abs(spot.x - room.x),
          Math.abs(spot.x - room.x - room.width),
        );
        const fromEnd = Math.min(
          Math.abs(spot.y - room.y),
          Math.abs(spot.y - room.y - room.height),
        );
        const climb = (this.rooms[to]?.floor ?? room.floor) - room.floor;
        return {
          from,
          to,
          at: spot,
          exit: this.spot(to, exit[0], exit[1]),
          upright: fromSide < fromEnd,
          climb,
        };
      }),
    );
  }

  /** @type {(room: number, xMillimetres: number, yMillimetres: number) => Spot} */
  spot(room, x, y) {
    const shift = this.rooms[room]?.shift;
    return { x: x / 1000 + (shift?.x ?? 0), y: -y / 1000 + (shift?.y ?? 0) };
  }

  /**
   * @param {import("./reel.js").Reel} reel
   * @param {number} share How far the walkers are on their way to the next frame.
   */
  figures(reel, share) {
    const consecutive = reel.nextTick === reel.tick + 1;
    /** @type {Figure[]} */
    const figures = [];
    for (const [id, room, xNow, yNow, , verb] of reel.agents.values()) {
      let { x, y } = this.spot(room, xNow, yNow);
      const next = share > 0 && reel.coming.get(id);
      // Across skipped ticks, a straight line to another room would go through walls.
      if (
        next &&
        (next[1] === room ||
          (consecutive && this.rooms[next[1]]?.floor === this.rooms[room]?.floor))
      ) {
        const goal = this.spot(room, next[2], next[3]);
        x += (goal.x - x) * share;
        y += (goal.y - y) * share;
      }
      figures.push({ name: this.run.agents[id] ?? "", room, x, y, verb: verb ?? "" });
    }
    return figures;
  }

  /** @param {Map<number, ObjectRow>} objects */
  items(objects) {
    /** @type {Item[]} */
    const items = [];
    for (const [id, room, xNow, yNow, , relation, host, color, lid, state] of objects.values()) {
      const object = this.run.objects[id];
      if (!object) continue;
      const { x, y } = this.spot(room, xNow, yNow);
      items.push({
        name: object.name,
        label: phrase(lid === "open" ? lid : null, color, object.type, state && `(${state})`),
        room,
        x,
        y,
        size: object.size / 1000,
        color: color ?? "",
        host: host ?? "",
        relation: relation ?? "",
        rank: 0,
      });
    }
    return ranked(items);
  }
}
