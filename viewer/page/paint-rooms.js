// Paints floors, walls and doors, as they are or as an agent believes them to be.
import { clamp } from "./collections.js";
import { believedType, bestScores, lookInWords, percent, provenance, shortened } from "./words.js";

/** @typedef {import("./brush.js").Brush} Brush */

export const DOOR_METRES = 1.1;
const LEAST_DETAILED_SCALE = 2.5;
const LEAST_LABELLED_WIDTH = 44;
const NARROW_REMS = 9;
const MOST_SQUEEZE = 1.45;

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

/** As it is on this tick. @type {(picture: Picture, room: Room | Grid) => Look} */
export function lookOfPlace({ placeLooks }, room) {
  return placeLooks.of(room.number) ?? ("look" in room ? room.look : { type: room.type });
}

/** @type {(picture: Picture, room: Room) => string} */
export function placeInWords(picture, room) {
  const look = lookOfPlace(picture, room);
  return [look.type, lookInWords(look, "type")].filter(Boolean).join(", ");
}

/** @type {(picture: Picture, room: Room, box: Box) => Target} */
export function roomTarget(picture, room, box) {
  const { beliefs } = picture;
  const place = beliefs?.places.get(room.name);
  if (!beliefs)
    return { ...box, words: `${room.name}: ${placeInWords(picture, room)}`, change: null };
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
  const known = (room) => !beliefs || beliefs.places.has(plan.place(room)?.name ?? "");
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
      const words = `${door.climb > 0 ? "↑" : "↓"} ${plan.place(door.to)?.name}`;
      brush.label(
        words,
        { ...box, y: at.y, height: 0 },
        { height: brush.font(0.75, 600), color: palette.quiet },
      );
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
    const tint = picture.tints.places?.colorOf(lookOfPlace(picture, room));
    pen.fillStyle =
      beliefs && !place ? palette.dark : (tint ?? (detailed ? palette.floor : palette.thing));
    pen.fillRect(box.x, box.y, Math.max(box.width, 1), Math.max(box.height, 1));
    if (!detailed) continue;
    if (place?.guessed) hatch(brush, box);
    brush.targets.push(roomTarget(picture, room, box));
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

/** @type {(picture: Picture, room: Room, narrow: boolean) => string[]} */
function captionOf(picture, room, narrow) {
  const { beliefs } = picture;
  const place = beliefs?.places.get(room.name);
  const trueType = String(lookOfPlace(picture, room).type ?? "");
  if (!place)
    return beliefs
      ? ["unknown"]
      : [room.name, trueType === room.name.replaceAll("_", " ") ? "" : trueType];
  const type = believedType(narrow ? { ...place, confidence: undefined } : place);
  const sureness = place.guessed && place.confidence ? percent(place.confidence) : "";
  return [room.name, type === room.name ? "" : type, ...(narrow ? [sureness] : bestScores(place))];
}

/**
 * Breaks a text between its words. What still does not fit loses its start, since names tend to
 * differ at their ends.
 * @type {(brush: Brush, text: string, width: number, most: number) => string[]}
 */
function fitted(brush, text, width, most) {
  const lines = [""];
  for (const word of text.split(/(?<=[_ ])(?!\d+$)/).reverse()) {
    if (lines[0] && brush.widthOf(word + lines[0]) > width) lines.unshift(word);
    else lines[0] = word + lines[0];
  }
  return lines.slice(Math.max(0, lines.length - most)).map((line, index) => {
    const shown = index === 0 && lines.length > most ? `…${line}` : line;
    let length = Math.min(
      shown.length,
      Math.ceil((shown.length * MOST_SQUEEZE * width) / brush.widthOf(shown)),
    );
    while (length > 1 && brush.widthOf(shortened(shown, length)) > MOST_SQUEEZE * width) length--;
    return shortened(shown, length);
  });
}

/** @type {(brush: Brush, picture: Picture) => Box[]} Where it wrote. */
export function labelRooms(brush, picture) {
  const { plan, beliefs } = picture;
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
    captionOf(picture, room, narrow)
      .filter(Boolean)
      .forEach((text, index) => {
        const heading = index === 0 && !dark;
        const height = heading
          ? brush.font(narrow ? 0.68 : 0.85, 700)
          : brush.font(narrow ? 0.65 : 0.75);
        const lines = clamp(Math.floor((box.y + box.height - y) / height), 0, heading ? 4 : 2);
        const color = dark ? palette["on-dark"] : heading ? palette.ink : palette.quiet;
        for (const line of fitted(brush, text, width, lines)) {
          brush.write(line, x, y + height / 2, color, dark ? undefined : palette.floor, width);
          written.push({ x, y, width: Math.min(width, brush.widthOf(line)), height });
          y += height;
        }
      });
  }
  return written;
}
