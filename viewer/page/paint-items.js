// Paints objects: squares, with what they hold as small squares upon them.
import { overlap, square, within } from "./brush.js";
import { clamp } from "./collections.js";
import { DOOR_METRES } from "./paint-rooms.js";
import { isPaintable } from "./tints.js";
import { lookInWords, provenance, shortened } from "./words.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {{item: Item, box: Box}} Painted */
/** @typedef {import("./paint-figures.js").Placed} Placed */

const LEAST_SCALE = 4;
const LEAST_LABELLED_SCALE = 13;
const LEAST_SCALE_FOR_CONTENTS = 70; // Below it, their labels would be taken for their hosts'.
const MOST_SHOWN_PER_HOST = 12;
const MOST_WHO_UNCOVER = 25;
const MOST_LABELLED = 200;
const SPOTS_AROUND = 8;
const GOLDEN_ANGLE = 2.4;

/** @param {Item} item */
export function whereabouts({ relation, host, heard }) {
  if (!host || heard) return "";
  return `${relation === "held" ? "held by" : relation} ${host}`;
}

/** @param {Item} item */
function described(item) {
  const { belief, stale } = item;
  return [
    `${item.name}: ${item.label}`,
    whereabouts(item),
    lookInWords(item.look, "type"),
    belief && `${provenance(belief)} at tick ${belief.tick}`,
    stale && `stale: ${stale}`,
  ]
    .filter(Boolean)
    .join("; ");
}

/**
 * Half the side of a free-standing item, in metres. It shrinks rather than cross a wall.
 * @type {(item: Item, room: Room) => number}
 */
function reachOf({ x, y, size }, room) {
  const toWall = Math.min(
    x - room.x,
    room.x + room.width - x,
    y - room.y,
    room.y + room.height - y,
  );
  return clamp(Math.min(size * 0.36, toWall - 0.1), 0.2, 0.9);
}

/** @type {(brush: Brush, item: Item, room: Room, carrier: Box | undefined) => Box} */
function boxOf({ camera }, item, room, carrier) {
  if (item.doorway) {
    const [along, across] = [DOOR_METRES * camera.scale, clamp(camera.scale * 0.3, 4, 12)];
    const [width, height] = item.doorway.upright ? [across, along] : [along, across];
    const { x, y } = camera.pixel(item.doorway.at);
    return { x: x - width / 2, y: y - height / 2, width, height };
  }
  const centre = carrier
    ? { x: carrier.x + carrier.width / 2, y: carrier.y + carrier.height / 2 }
    : camera.pixel(item);
  if (!item.host) return square(centre, Math.max(2.5, reachOf(item, room) * camera.scale));
  const radius = clamp(
    camera.scale * (item.heard ? 0.25 : 0.09),
    item.heard ? 5 : carrier ? 3 : 1.5,
    12,
  );
  const inHand = carrier ? carrier.width / 2 + radius : 0;
  const [reach, angle] = [inHand + 2.1 * radius * Math.sqrt(item.rank), item.rank * GOLDEN_ANGLE];
  return square(
    { x: centre.x + reach * Math.cos(angle), y: centre.y + reach * Math.sin(angle) },
    radius,
  );
}

/**
 * What an agent puts down lies at its feet, so small things are moved out from under it.
 * @type {(painted: Painted[], figures: Placed[], roomOf: (item: Item) => Box | undefined) => void}
 */
function uncover(painted, figures, roomOf) {
  for (const { box: body } of figures.length > MOST_WHO_UNCOVER ? figures.slice(0, 1) : figures) {
    const hidden = painted.filter(
      ({ item, box }) =>
        !item.host && !item.doorway && box.width < 1.5 * body.width && overlap(box, body),
    );
    const centre = { x: body.x + body.width / 2, y: body.y + body.height / 2 };
    let turn = 0;
    for (const { item, box } of hidden) {
      for (const last = turn + SPOTS_AROUND; turn < last && overlap(box, body); turn++) {
        const reach = (body.width + box.width) * (0.72 + 0.3 * Math.floor(turn / SPOTS_AROUND));
        const angle = Math.PI * (1 + (2 * turn) / SPOTS_AROUND);
        const spot = {
          x: centre.x + reach * Math.cos(angle),
          y: centre.y + reach * Math.sin(angle),
        };
        Object.assign(box, square(within(spot, roomOf(item), box.width / 2), box.width / 2));
      }
    }
  }
}

/** @type {(brush: Brush, box: Box) => void} */
function paintPadlock(brush, box) {
  const { pen, palette } = brush;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  pen.beginPath();
  pen.arc(x, y - 3, 3.5, Math.PI, 0);
  brush.finish(null, palette.ink, 2);
  pen.beginPath();
  pen.roundRect(x - 5.5, y - 3, 11, 9, 2);
  brush.finish("#e8b531", palette.ink, 1.2);
}

/** @type {(brush: Brush, item: Item, box: Box, picked: string | undefined) => void} */
function paintItem(brush, item, { x, y, width, height }, picked) {
  const { pen, palette } = brush;
  pen.beginPath();
  if (item.heard) {
    pen.moveTo(x + width / 2, y);
    pen.lineTo(x + width, y + height);
    pen.lineTo(x, y + height);
    pen.closePath();
  } else {
    pen.roundRect(x, y, width, height, Math.min(4, width / 5));
  }
  const own = isPaintable(item.color)
    ? `color-mix(in srgb, ${item.color} 65%, ${palette.thing})`
    : palette.thing;
  const tint = item.doorway
    ? item.lid === "open"
      ? palette.floor
      : palette.wall
    : (picked ?? own);
  brush.finish(
    item.heard || item.stale ? palette.floor : tint,
    item.stale ? palette.stale : palette.quiet,
    1,
  );
  if (item.lid === "locked" && Math.max(width, height) >= 8)
    paintPadlock(brush, { x, y, width, height });
  if (!item.stale) return;
  pen.beginPath();
  pen.moveTo(x - 2, y - 2);
  pen.lineTo(x + width + 2, y + height + 2);
  pen.moveTo(x + width + 2, y - 2);
  pen.lineTo(x - 2, y + height + 2);
  brush.finish(null, palette.stale, 2);
}

/** @type {(brush: Brush, picture: Picture, figures: Placed[]) => Painted[]} */
export function paintItems(brush, { plan, items, beliefs, tints }, figures) {
  const { camera } = brush;
  if (camera.scale < LEAST_SCALE) return [];
  const carriers = new Map(figures.map(({ figure, box }) => [figure.name, box]));
  /** @type {Painted[]} */
  const painted = [];
  for (const item of items) {
    const carrier = item.stale ? undefined : carriers.get(item.host);
    const room = (carrier || camera.sees(item)) && plan.place(item.room);
    if (room && !(item.host && item.rank >= MOST_SHOWN_PER_HOST))
      painted.push({ item, box: boxOf(brush, item, room, carrier) });
  }
  uncover(painted, figures, (item) => {
    const room = plan.place(item.room);
    return room && camera.pixels(room);
  });
  painted.sort((a, b) => b.box.width - a.box.width);
  for (const { item, box } of painted) {
    paintItem(brush, item, box, tints.objects?.colorOf(item.look));
    const change =
      beliefs && item.belief ? { why: { agent: beliefs.agent, note: item.belief.note_id } } : null;
    brush.targets.push({ ...box, words: described(item), change });
  }
  return painted;
}

/** @type {(brush: Brush, painted: Painted[]) => void} Large things come first. */
export function labelItems(brush, painted) {
  const { camera, palette } = brush;
  const notable = painted.filter(({ item }) => item.stale || item.heard);
  const plain =
    camera.scale < LEAST_LABELLED_SCALE
      ? []
      : painted.filter(({ item }) => !item.stale && !item.heard);
  const hosts = new Map(painted.map(({ item, box }) => [item.name, box]));
  const height = brush.font(0.7);
  for (const { item, box } of [...notable, ...plain]) {
    if (!item.host || item.heard) brush.reserve(box);
  }
  for (const { item, box } of notable) {
    const text = `${item.stale ? "stale" : "heard"}: ${shortened(item.label, 28)}`;
    brush.label(text, hosts.get(item.host) ?? box, {
      height,
      color: item.stale ? palette.stale : palette.ink,
    });
  }
  /** @type {Painted[]} */
  const named = [];
  for (const { item, box } of plain) {
    if (item.host && (item.relation === "held" || camera.scale < LEAST_SCALE_FOR_CONTENTS))
      continue;
    // One label does for like things that lie together.
    const isNamed = named.some(
      (other) =>
        other.item.label === item.label &&
        other.item.room === item.room &&
        overlap(other.box, square(box, 2 * height)),
    );
    if (isNamed || named.length > MOST_LABELLED) continue;
    named.push({ item, box });
    const text = item.doorway ? `${item.name}: ${item.lid}` : item.label;
    brush.label(shortened(text, 28), box, { height, color: palette.quiet });
  }
}
