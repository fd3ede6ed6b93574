// Paints floors, walls and doors, as they are or as an agent believes them to be.
import { clamp } from "./collections.js";
import { believedType, bestScores, percent, provenance, shortened } from "./words.js";

/** @typedef {import("./brush.js").Brush} Brush */

const DOOR_METRES = 1.1;
const LEAST_DETAILED_SCALE = 2.5;
const LEAST_LABELLED_WIDTH = 44;
const NARROW_REMS = 9;

/** @type {(brush: Brush, box: Box) => void} */
function hatch({ pen, palette, camera }, box) {
  const [left, top] = [Math.max(box.x, 0), Math.max(box.y, 0)];
  const width = Math.min(box.x + box.width, camera.width) - left;
  const height = Math.min(box.y + box.height, camera.height) - top;
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  pen.beginPath();
  for (let x = left - height; x < left + width; x += 12) {
    pen.moveTo(x, top + height);
    pen.lineTo(x + height, top);
  }
  pen.strokeStyle = palette.guess;
  pen.lineWidth = 3;
  pen.stroke();
  pen.restore();
}

/** @type {(room: Room, box: Box, beliefs: Beliefs | null) => Target} */
function roomTarget(room, box, beliefs) {
  const place = beliefs?.places.get(room.name);
  if (!beliefs) return { ...box, words: `${room.name}: ${room.type}`, change: null };
  if (!place) return { ...box, words: `${beliefs.agent} does not know ${room.name}`, change: null };
  const facts = [
    believedType(place),
    ...bestScores(place),
    `${provenance(place)} at tick ${place.tick}`,
  ];
  const words = `${room.name}: ${facts.join("; ")}`;
  return { ...box, words, change: { why: { agent: beliefs.agent, note: place.note_id } } };
}

/** @type {(brush: Brush, picture: Picture, wall: number) => void} */
function paintDoors(brush, { plan, beliefs }, wall) {
  const { pen, camera, palette } = brush;
  /** @param {number} room */
  const known = (room) => !beliefs || beliefs.places.has(plan.rooms[room]?.name);
  const half = (DOOR_METRES * camera.scale) / 2;
  for (const door of plan.doorways) {
    if (!known(door.from) || !(camera.sees(door.at) || camera.sees(door.exit))) continue;
    const [at, exit] = [camera.pixel(door.at), camera.pixel(door.exit)];
    const [across, down] = door.upright ? [wall / 2 + 1, half] : [half, wall / 2 + 1];
    pen.fillStyle = palette.floor;
    pen.fillRect(at.x - across, at.y - down, 2 * across, 2 * down);
    pen.beginPath();
    pen.moveTo(at.x - (door.upright ? 0 : half), at.y - (door.upright ? half : 0));
    pen.lineTo(at.x + (door.upright ? 0 : half), at.y + (door.upright ? half : 0));
    brush.finish(null, palette.wall, 1, [2, 3]);
    const passage = !door.climb && Math.hypot(at.x - exit.x, at.y - exit.y) > 1;
    if (passage && (door.from < door.to || !known(door.to))) {
      pen.beginPath();
      pen.moveTo(at.x, at.y);
      pen.lineTo(exit.x, exit.y);
      brush.finish(null, palette.wall, 1.5, [2, 5]);
    }
    if (door.climb) {
      const box = { x: at.x - across, y: at.y - down, width: 2 * across, height: 2 * down };
      const words = `${door.climb > 0 ? "↑" : "↓"} ${plan.rooms[door.to].name}`;
      brush.label(words, { ...box, y: at.y, height: 0 }, brush.font(0.75, 600), palette.quiet);
    }
  }
}

/** @type {(brush: Brush, picture: Picture) => void} */
export function paintRooms(brush, picture) {
  const { pen, camera, palette } = brush;
  const { plan, beliefs } = picture;
  const detailed = camera.scale >= LEAST_DETAILED_SCALE;
  const rooms = plan.rooms.filter((room) => camera.sees(room));
  for (const room of rooms) {
    const box = camera.pixels(room);
    const place = beliefs?.places.get(room.name);
    pen.fillStyle = beliefs && !place ? palette.dark : detailed ? palette.floor : palette.thing;
    pen.fillRect(box.x, box.y, Math.max(box.width, 1), Math.max(box.height, 1));
    if (!detailed) continue;
    if (place?.guessed) hatch(brush, box);
    brush.targets.push(roomTarget(room, box, beliefs));
  }
  if (!detailed) return;
  const wall = clamp(camera.scale * 0.11, 1, 5);
  pen.strokeStyle = palette.wall;
  pen.lineWidth = wall;
  for (const { x, y, width, height } of rooms.map((room) => camera.pixels(room))) {
    pen.strokeRect(x, y, width, height);
  }
  paintDoors(brush, picture, wall);
}

/** @type {(room: Room, beliefs: Beliefs | null, narrow: boolean) => string[]} */
function captionOf(room, beliefs, narrow) {
  const place = beliefs?.places.get(room.name);
  if (!place) return beliefs ? ["unknown"] : [room.name, room.type === room.name ? "" : room.type];
  const type = believedType(narrow ? { ...place, confidence: undefined } : place);
  const sureness = place.guessed && place.confidence ? percent(place.confidence) : "";
  return [room.name, type === room.name ? "" : type, ...(narrow ? [sureness] : bestScores(place))];
}

/**
 * Cuts the middle out of a text that is too wide, since names tend to differ at their ends.
 * @type {(brush: Brush, text: string, width: number) => string}
 */
function fitted(brush, text, width) {
  const estimate = Math.floor((text.length * width) / brush.widthOf(text));
  if (estimate >= text.length) return text;
  for (let length = estimate; length >= 5; length--) {
    const cut = shortened(text, length - 2) + text.slice(-2);
    if (brush.widthOf(cut) <= width) return cut;
  }
  return "";
}

/** @type {(brush: Brush, picture: Picture) => Box[]} Where it wrote. */
export function labelRooms(brush, { plan, beliefs }) {
  const { camera, palette } = brush;
  plan.floors.forEach((floor, level) => {
    const { x, y } = camera.pixel(floor);
    const line = brush.font(0.9, 700);
    brush.write(level ? `Floor ${level}` : "Ground floor", x, y - line * 0.7, palette.quiet);
  });
  /** @type {Box[]} */
  const written = [];
  for (const room of plan.rooms) {
    if (room.width * camera.scale < LEAST_LABELLED_WIDTH || !camera.sees(room, 0)) continue;
    const box = camera.pixels(room);
    const dark = beliefs && !beliefs.places.has(room.name);
    const x = Math.max(box.x, 0) + 6;
    const width = box.x + box.width - x - 3;
    const narrow = box.width < NARROW_REMS * palette.rem;
    let y = Math.max(box.y, 0) + 5;
    captionOf(room, beliefs, narrow)
      .filter(Boolean)
      .forEach((text, index) => {
        const heading = index === 0 && !dark;
        const height = heading
          ? brush.font(narrow ? 0.68 : 0.85, 700)
          : brush.font(narrow ? 0.65 : 0.75);
        if (y + height > box.y + box.height) return;
        const shown = fitted(brush, text, width);
        const color = dark ? palette["on-dark"] : heading ? palette.ink : palette.quiet;
        brush.write(shown, x, y + height / 2, color, dark ? undefined : palette.floor);
        written.push({ x, y, width: brush.widthOf(shown), height });
        y += height;
      });
  }
  return written;
}
