// Paints agents, their names and what they say.
import { square } from "./brush.js";
import { clamp } from "./collections.js";
import { shortened } from "./words.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {{figure: Figure, box: Box}} Painted */

const MOST_DETAILED = 600; // More in view are dots.
const MOST_NAMED = 25; // More in view are a crowd.
const MOST_BUBBLES = 4;
const MOST_BUBBLES_IN_A_CROWD = 2;
const BUBBLE_LINES = 3;

/** @type {(brush: Brush, picture: Picture, figure: Figure, radius: number) => Painted} */
function paintFigure(brush, { selected, marked, beliefs }, figure, radius) {
  const { pen, palette, camera } = brush;
  const { x, y } = camera.pixel(figure);
  const chosen = figure.name === selected;
  const hollow = beliefs && !chosen;
  const color = chosen ? palette.chosen : marked.has(figure.name) ? palette.marked : palette.agent;
  const outer = chosen ? radius + 5 : radius;
  if (chosen) {
    pen.beginPath();
    pen.arc(x, y, outer, 0, 2 * Math.PI);
    brush.finish(palette.floor, color, 2.5);
  }
  pen.beginPath();
  if (marked.has(figure.name)) {
    [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ].forEach(([dx, dy]) => pen.lineTo(x + 1.35 * radius * dx, y + 1.35 * radius * dy));
    pen.closePath();
  } else {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  brush.finish(hollow ? palette.floor : color, hollow ? color : palette.floor, 1.5);
  if (radius >= 8) {
    const initial =
      /(?<!\d)\d\d?$/.exec(figure.name)?.[0] ?? ([...figure.name][0] ?? "").toUpperCase();
    brush.font((radius * (initial.length > 1 ? 0.95 : 1.15)) / palette.rem, 700);
    brush.write(initial, x - brush.widthOf(initial) / 2, y + 1, hollow ? color : palette.floor);
  }
  return { figure, box: square({ x, y }, outer) };
}

/**
 * Nudges agents that stand on one spot apart, so that none hides another.
 * @param {Figure[]} figures
 * @param {Figure | undefined} fixed
 * @param {number} gap In metres.
 */
function apart(figures, fixed, gap) {
  const placed = fixed ? [fixed] : [];
  return figures.map((figure) => {
    let { x, y } = figure;
    for (const other of placed) {
      const distance = Math.hypot(x - other.x, y - other.y);
      if (distance >= gap) continue;
      const angle = distance ? Math.atan2(y - other.y, x - other.x) : Math.PI / placed.length;
      [x, y] = [other.x + gap * Math.cos(angle), other.y + gap * Math.sin(angle)];
    }
    placed.push({ ...figure, x, y });
    return placed[placed.length - 1];
  });
}

/** @type {(brush: Brush, picture: Picture) => Painted[]} The selected agent comes first. */
export function paintFigures(brush, picture) {
  const { pen, camera, palette } = brush;
  const others = picture.figures.filter(
    (figure) => camera.sees(figure) && figure.name !== picture.selected,
  );
  const chosen = picture.figures.find((figure) => figure.name === picture.selected);
  const crowded = others.length > MOST_NAMED;
  const radius = clamp(camera.scale * (crowded ? 0.33 : 0.42), crowded ? 3.5 : 8, palette.rem);
  /** @type {Painted[]} */
  let painted = [];
  if (others.length <= MOST_DETAILED) {
    const spaced = crowded ? others : apart(others, chosen, (2 * radius + 4) / camera.scale);
    painted = spaced.map((figure) => paintFigure(brush, picture, figure, radius));
  } else {
    for (const marked of [false, true]) {
      const side = marked ? 6 : 3;
      pen.fillStyle = marked ? palette.marked : palette.agent;
      for (const figure of others) {
        if (picture.marked.has(figure.name) !== marked) continue;
        const { x, y } = camera.pixel(figure);
        pen.fillRect(x - side / 2, y - side / 2, side, side);
      }
    }
  }
  if (chosen) painted.push(paintFigure(brush, picture, chosen, Math.max(radius, 8)));
  for (const { figure, box } of painted) {
    const change = figure === chosen ? { why: { agent: figure.name } } : { agent: figure.name };
    brush.targets.push({
      ...box,
      words: figure.verb ? `${figure.name}: ${figure.verb}` : figure.name,
      change,
    });
  }
  return painted.reverse();
}

/** @type {(brush: Brush, text: string, width: number) => string[]} */
function wrapped(brush, text, width) {
  const lines = [""];
  for (const word of shortened(text, 200)
    .split(" ")
    .map((each) => shortened(each, 32))) {
    const longer = `${lines[lines.length - 1]} ${word}`.trim();
    if (longer === word || brush.widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  if (lines.length > BUBBLE_LINES) lines[BUBBLE_LINES - 1] += "…";
  return lines.slice(0, BUBBLE_LINES);
}

/** @type {(brush: Brush, speaker: Painted, words: string) => (() => void) | undefined} */
function placeBubble(brush, { figure, box: head }, words) {
  const { pen, palette, camera } = brush;
  const line = brush.font(0.8);
  const lines = wrapped(brush, words, 14 * palette.rem);
  const width = Math.max(...lines.map((text) => brush.widthOf(text))) + 16;
  const height = lines.length * line + 10;
  const middle = head.x + head.width / 2;
  const box = brush.claim(
    [10, 32]
      .flatMap((gap) => [head.y - height - gap, head.y + head.height + gap])
      .flatMap((y) =>
        [width / 2, 16, width - 16].map((left) => ({
          x: clamp(middle - left, 2, camera.width - width - 2),
          y,
          width,
          height,
        })),
      ),
  );
  if (!box) return undefined;
  brush.targets.push({ ...box, words, change: { agent: figure.name, panel: "talk" } });
  return () => {
    const [edge, tip] =
      box.y < head.y ? [box.y + height - 1, head.y] : [box.y + 1, head.y + head.height];
    const root = clamp(middle, box.x + 14, box.x + width - 14);
    pen.beginPath();
    pen.roundRect(box.x, box.y, width, height, 8);
    brush.finish(palette.paper, palette.ink, 1.2);
    pen.beginPath();
    pen.moveTo(root - 6, edge);
    pen.lineTo(middle, tip);
    pen.lineTo(root + 6, edge);
    brush.finish(palette.paper, palette.ink, 1.2);
    brush.font(0.8);
    lines.forEach((text, index) =>
      brush.write(text, box.x + 8, box.y + 5 + (index + 0.5) * line, palette.ink),
    );
  };
}

/**
 * Finds room for speech before any label takes it.
 * @type {(brush: Brush, picture: Picture, painted: Painted[]) => (() => void)[]} What paints each bubble.
 */
export function placeBubbles(brush, { speech }, painted) {
  const crowded = painted.length > MOST_NAMED;
  const speakers = painted
    .filter(({ figure }) => speech.has(figure.name))
    .slice(0, crowded ? MOST_BUBBLES_IN_A_CROWD : MOST_BUBBLES);
  for (const { box } of crowded ? [painted[0], ...speakers] : painted) brush.reserve(box);
  return speakers.flatMap(
    (speaker) => placeBubble(brush, speaker, speech.get(speaker.figure.name) ?? "") ?? [],
  );
}

/** @type {(brush: Brush, picture: Picture, painted: Painted[]) => void} */
export function labelFigures(brush, { selected, items }, painted) {
  const held = new Map(
    items.filter((item) => item.relation === "held").map((item) => [item.host, item.label]),
  );
  const height = brush.font(0.85, 700);
  for (const { figure, box } of painted) {
    const chosen = figure.name === selected;
    if (!chosen && painted.length > MOST_NAMED) break;
    const text = held.has(figure.name) ? `${figure.name} + ${held.get(figure.name)}` : figure.name;
    brush.label(
      shortened(text, 36),
      box,
      height,
      chosen ? brush.palette.chosen : brush.palette.agent,
    );
  }
}
