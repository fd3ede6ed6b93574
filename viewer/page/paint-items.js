// Paints objects: squares, with what they hold as small squares upon them.
import { square } from "./brush.js";
import { clamp } from "./collections.js";
import { provenance, shortened } from "./words.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {{item: Item, box: Box}} Painted */

const LEAST_SCALE = 4;
const LEAST_LABELLED_SCALE = 13;
const LEAST_SCALE_FOR_CONTENTS = 70; // Below it, their labels would be taken for their hosts'.
const MOST_SHOWN_PER_HOST = 12;
const GOLDEN_ANGLE = 2.4;

/** @type {Map<string, boolean>} */
const paintable = new Map();

/** @param {string} color A scenario's word, which may be no colour that the browser knows. */
function isPaintable(color) {
  if (!paintable.has(color))
    paintable.set(color, /^[a-z]+$/.test(color) && CSS.supports("color", color));
  return paintable.get(color);
}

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

/** @type {(brush: Brush, item: Item, spot: Spot, room: Room) => Box} */
function boxOf({ camera, palette }, item, spot, room) {
  const centre = camera.pixel(spot);
  if (!item.host) return square(centre, Math.max(2.5, reachOf(item, room) * camera.scale));
  const radius = clamp(camera.scale * (item.heard ? 0.25 : 0.09), item.heard ? 5 : 1.5, 12);
  const inHand = item.relation === "held" ? clamp(camera.scale * 0.42, 8, palette.rem) + 7 : 0;
  const [reach, angle] = [inHand + 2.1 * radius * Math.sqrt(item.rank), item.rank * GOLDEN_ANGLE];
  return square(
    { x: centre.x + reach * Math.cos(angle), y: centre.y + reach * Math.sin(angle) },
    radius,
  );
}

/** @type {(brush: Brush, item: Item, box: Box) => void} */
function paintItem(brush, item, { x, y, width, height }) {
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
  const tint = isPaintable(item.color)
    ? `color-mix(in srgb, ${item.color} 65%, ${palette.thing})`
    : palette.thing;
  brush.finish(
    item.heard || item.stale ? palette.floor : tint,
    item.stale ? palette.stale : palette.quiet,
    1,
  );
  if (!item.stale) return;
  pen.beginPath();
  pen.moveTo(x - 2, y - 2);
  pen.lineTo(x + width + 2, y + height + 2);
  pen.moveTo(x + width + 2, y - 2);
  pen.lineTo(x - 2, y + height + 2);
  brush.finish(null, palette.stale, 2);
}

/** @type {(brush: Brush, picture: Picture) => Painted[]} */
export function paintItems(brush, { plan, items, figures, beliefs }) {
  const { camera } = brush;
  if (camera.scale < LEAST_SCALE) return [];
  const carriers = new Map(
    figures.filter((figure) => camera.sees(figure)).map((figure) => [figure.name, figure]),
  );
  /** @type {Painted[]} */
  const painted = [];
  for (const item of items) {
    const spot = (!item.stale && carriers.get(item.host)) || item;
    if (
      !plan.rooms[item.room] ||
      !camera.sees(spot) ||
      (item.host && item.rank >= MOST_SHOWN_PER_HOST)
    )
      continue;
    painted.push({ item, box: boxOf(brush, item, spot, plan.rooms[item.room]) });
  }
  painted.sort((a, b) => b.box.width - a.box.width);
  for (const { item, box } of painted) {
    paintItem(brush, item, box);
    const change =
      beliefs && item.belief ? { why: { agent: beliefs.agent, note: item.belief.note_id } } : null;
    brush.targets.push({ ...box, words: described(item), change });
  }
  return painted;
}

/** @type {(brush: Brush, painted: Painted[]) => void} */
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
    brush.label(
      text,
      hosts.get(item.host) ?? box,
      height,
      item.stale ? palette.stale : palette.ink,
    );
  }
  for (const { item, box } of plain) {
    if (item.host && (item.relation === "held" || camera.scale < LEAST_SCALE_FOR_CONTENTS))
      continue;
    brush.label(shortened(item.label, 28), box, height, palette.quiet);
  }
}
