// Lays a run's places out flat, floor beside floor, and puts its agents and objects on that plan.
import { clamp, grouped } from "./collections.js";

const FLOOR_GAP = 3;

/** @param {Box[]} boxes */
export function around(boxes) {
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
 * Sorts the items, and numbers those that share a host so that they can be drawn side by side.
 * @param {Item[]} items
 */
export function ranked(items) {
  items.sort((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1));
  for (const group of grouped(items, (item) => item.host).values()) {
    group.forEach((item, rank) => (item.rank = rank));
  }
  return items;
}

/** @param {(Word | undefined)[]} words */
export function phrase(...words) {
  return words.filter(Boolean).join(" ");
}

/** @type {(lid: Word | undefined, key?: string) => Item["lid"]} */
export function lidOf(lid, key) {
  return lid === "open" ? lid : lid === "closed" ? (key ? "locked" : lid) : "";
}

/** A plain closed lid is the usual, and is not worth a word. @type {(lid: Item["lid"], doorway?: Doorway) => string} */
export function lidInWords(lid, doorway) {
  return lid === "closed" && !doorway ? "" : lid;
}

export class Plan {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    const heights = [...new Set([...run.places, ...run.grids].map(({ area }) => area[2]))];
    heights.sort((a, b) => a - b);
    /** @type {(area: number[], columns?: number, rows?: number) => Omit<Room, "number" | "name" | "type">} */
    const boxOf = ([x, y, z, width, depth], columns = 1, rows = 1) => ({
      floor: heights.indexOf(z),
      shift: { x: 0, y: 0 },
      x: x / 1000,
      y: -(y + depth * rows) / 1000,
      width: (width * columns) / 1000,
      height: (depth * rows) / 1000,
    });
    /** @type {Grid[]} */
    this.grids = run.grids.map(({ name, first, columns, rows, area, look }) => ({
      ...boxOf(area, columns, rows),
      number: first,
      name,
      type: String(look.type ?? ""),
      columns,
      rows,
      look,
    }));
    this.cellCount = this.grids.reduce((sum, { columns, rows }) => sum + columns * rows, 0);
    const firstCell = this.grids[0]?.number ?? Infinity;
    /** @type {Room[]} All but the cells. */
    this.rooms = run.places.map(({ name, type, area }, listed) => ({
      ...boxOf(area),
      number: listed < firstCell ? listed : listed + this.cellCount,
      name,
      type,
    }));
    this.#byNumber = new Map(this.rooms.map((room) => [room.number, room]));
    this.#byName = new Map(this.rooms.map((room) => [room.name, room]));
    this.floors = this.#spreadFloors(heights.length);
    this.bounds = around([...this.rooms, ...this.grids]);
    this.doorways = this.#doorways();
    this.exits = grouped(this.doorways, ({ from }) => from);
    this.agentNumbers = new Map(run.agents.map((name, number) => [name, number]));
    this.objectNumbers = new Map(run.objects.map(({ name }, number) => [name, number]));
  }

  #byNumber;
  #byName;

  /** @param {number} number */
  #gridOf(number) {
    return this.grids.find(
      ({ number: first, columns, rows }) => number >= first && number < first + columns * rows,
    );
  }

  /**
   * A room or a cell.
   * @param {number} number
   * @returns {Room | undefined}
   */
  place(number) {
    const grid = this.#gridOf(number);
    if (!grid) return this.#byNumber.get(number);
    const [column, row] = [
      (number - grid.number) % grid.columns,
      Math.floor((number - grid.number) / grid.columns),
    ];
    const [width, height] = [grid.width / grid.columns, grid.height / grid.rows];
    const [x, y] = [grid.x + column * width, grid.y + grid.height - (row + 1) * height];
    return { ...grid, number, name: `${grid.name}_${column + 1}_${row + 1}`, x, y, width, height };
  }

  /** @param {string} name */
  placeNamed(name) {
    const [, stem, column, row] = /^(.*)_(\d+)_(\d+)$/.exec(name) ?? [];
    const grid = this.grids.find((each) => each.name === stem);
    const isCell = grid && !this.#byName.has(name) && +column <= grid.columns && +row <= grid.rows;
    return isCell
      ? this.place(grid.number + (+row - 1) * grid.columns + +column - 1)
      : this.#byName.get(name);
  }

  /** @type {(grid: Grid, spot: Spot) => {column: number, row: number}} The nearest. */
  cellAt({ x, y, width, height, columns, rows }, spot) {
    return {
      column: clamp(Math.floor(((spot.x - x) / width) * columns), 0, columns - 1),
      row: clamp(Math.floor(((y + height - spot.y) / height) * rows), 0, rows - 1),
    };
  }

  /** @type {(from: number, to: number | undefined) => Doorway | undefined} */
  doorway(from, to) {
    return to === undefined ? undefined : this.exits.get(from)?.find((each) => each.to === to);
  }

  /**
   * Moves the floors into a grid that starts at the bottom left, and gives their outlines.
   * @param {number} count
   */
  #spreadFloors(count) {
    if (count < 2) return [];
    const floors = [...grouped([...this.rooms, ...this.grids], (room) => room.floor)].sort(
      (a, b) => a[0] - b[0],
    );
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
    return this.run.places.flatMap(({ doors }, listed) =>
      doors.map(({ to, at, exit }) => {
        const room = this.rooms[listed];
        const from = room.number;
        const spot = this.spot(from, at[0], at[1]);
        const fromSide = Math.min(
          Math.abs(spot.x - room.x),
          Math.abs(spot.x - room.x - room.width),
        );
        const fromEnd = Math.min(
          Math.abs(spot.y - room.y),
          Math.abs(spot.y - room.y - room.height),
        );
        const climb = (this.place(to)?.floor ?? room.floor) - room.floor;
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
    const shift = (this.#byNumber.get(room) ?? this.#gridOf(room))?.shift;
    return { x: x / 1000 + (shift?.x ?? 0), y: -y / 1000 + (shift?.y ?? 0) };
  }

  /** @type {(row: AgentRow, look?: Look) => Figure} */
  figure([number, room, xNow, yNow, , verb], look) {
    const { x, y } = this.spot(room, xNow, yNow);
    return { number, name: this.run.agents[number] ?? "", room, x, y, verb: verb ?? "", look };
  }

  /**
   * @param {import("./reel.js").Reel} reel
   * @param {number} share How far the walkers are on their way to the next frame.
   */
  figures(reel, share) {
    const consecutive = reel.nextTick === reel.tick + 1;
    return [...reel.agents.values()].map((row) => {
      const figure = this.figure(row, reel.looks.agents.of(row[0]));
      const next = share > 0 && reel.coming.get(row[0]);
      // Across skipped ticks, a straight line to another room would go through walls.
      if (next && (next[1] === row[1] || (consecutive && this.#isAStep(row[1], next[1])))) {
        const goal = this.spot(row[1], next[2], next[3]);
        figure.x += (goal.x - figure.x) * share;
        figure.y += (goal.y - figure.y) * share;
      }
      return figure;
    });
  }

  /** Not to another floor, nor a leap across a grid. @type {(from: number, to: number) => boolean} */
  #isAStep(from, to) {
    const [here, there] = [this.place(from), this.place(to)];
    if (!here || here.floor !== there?.floor) return false;
    return (
      !this.#gridOf(from) ||
      Math.hypot(here.x - there.x, here.y - there.y) < here.width + here.height
    );
  }

  /** @param {import("./reel.js").Reel} reel */
  items(reel) {
    /** @type {Item[]} */
    const items = [];
    for (const row of reel.objects.values()) {
      const [id, room, xNow, yNow, , relation, host, color, lidWord, state] = row;
      const object = this.run.objects[id];
      if (!object) continue;
      const look = reel.looks.objects.of(id) ?? { type: object.type };
      const doorway = this.doorway(room, object.beyond);
      const lid = lidOf(lidWord, object.key);
      items.push({
        ...this.spot(room, xNow, yNow),
        name: object.name,
        label: phrase(
          lidInWords(lid, doorway),
          color,
          String(look.type ?? ""),
          state && `(${state})`,
        ),
        room,
        size: object.size / 1000,
        color: color ?? "",
        host: host ?? "",
        relation: relation ?? "",
        rank: 0,
        look,
        doorway,
        lid,
      });
    }
    return ranked(items);
  }
}
