// Paints agents, their ties, their names and what they say.
import { overlap, square, within } from "./brush.js";
import { clamp, grouped } from "./collections.js";
import { lookInWords, shortened } from "./words.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {{figure: Figure, box: Box}} Placed The box is in pixels. */

const MOST_DETAILED = 1500; // More in view are dots.
const MOST_NAMED = 25; // More in view are a crowd.
const MOST_BUBBLES = 4;
const MOST_BUBBLES_IN_A_CROWD = 2;
const BUBBLE_LINES = 3;
const MOST_NUDGES = 400;
const RING = 5; // Pixels around the selected agent.
const GOLDEN_ANGLE = 2.4;
const PLAIN_VERBS = ["", "go", "wait", "say"];

/** @type {(brush: Brush, picture: Picture, figure: Figure) => string} */
function colorOf({ palette }, { selected, marked, tints }, { name, look }) {
  if (marked.has(name) && name !== selected) return palette.marked;
  return (
    tints.agents?.colorOf(look) ??
    (name === selected ? palette.chosen : tints.agents ? palette.thing : palette.agent)
  );
}

/** @type {(brush: Brush, picture: Picture, placed: Placed, isPlain: boolean) => void} */
function paintFigure(brush, picture, { figure, box }, isPlain) {
  const { pen, palette } = brush;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const chosen = figure.name === picture.selected;
  const hollow = picture.beliefs && !chosen;
  const color = colorOf(brush, picture, figure);
  const radius = box.width / 2 - (chosen ? RING : 0);
  if (chosen) {
    pen.beginPath();
    pen.arc(x, y, radius + RING, 0, 2 * Math.PI);
    brush.finish(palette.floor, palette.chosen, 2.5);
  }
  pen.beginPath();
  if (picture.marked.has(figure.name)) {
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
  brush.finish(
    hollow ? palette.floor : color,
    hollow ? color : palette.floor,
    radius < 5 ? 0.7 : 1.5,
  );
  if (radius >= 8 && (chosen || !isPlain)) {
    const initial =
      /(?<!\d)\d\d?$/.exec(figure.name)?.[0] ?? ([...figure.name][0] ?? "").toUpperCase();
    brush.font((radius * (initial.length > 1 ? 0.95 : 1.15)) / palette.rem, 700);
    brush.write(initial, x - brush.widthOf(initial) / 2, y + 1, hollow ? color : palette.floor);
  }
}

/**
 * Nudges agents that stand on one spot apart, so that none hides another, but not through a wall.
 * @type {(figures: Figure[], fixed: Figure | undefined, gap: number, roomOf: (figure: Figure) => Box | undefined) => Figure[]}
 */
function apart(figures, fixed, gap, roomOf) {
  const placed = fixed ? [fixed] : [];
  /** @param {Spot} spot */
  const isFree = ({ x, y }) => placed.every((other) => Math.hypot(x - other.x, y - other.y) >= gap);
  return figures.map((figure) => {
    let nudged = figure;
    for (let turn = 1; turn < MOST_NUDGES && !isFree(nudged); turn++) {
      const [reach, angle] = [0.25 * gap * Math.sqrt(turn), turn * GOLDEN_ANGLE];
      const spot = { x: figure.x + reach * Math.cos(angle), y: figure.y + reach * Math.sin(angle) };
      nudged = { ...figure, ...within(spot, roomOf(figure), gap / 2) };
    }
    placed.push(nudged);
    return nudged;
  });
}

/**
 * In a crowd, only those on the very same spot make way, as in one cell of a grid.
 * @type {(figures: Figure[], gap: number) => Figure[]}
 */
function fanned(figures, gap) {
  return [...grouped(figures, ({ x, y }) => `${x} ${y}`).values()].flatMap((heap) =>
    heap.map((figure, index) => {
      const reach = heap.length > 1 ? gap * Math.min(1, Math.sqrt(index + 0.5) / 1.5) : 0;
      const angle = index * GOLDEN_ANGLE;
      return {
        ...figure,
        x: figure.x + reach * Math.cos(angle),
        y: figure.y + reach * Math.sin(angle),
      };
    }),
  );
}

/** @type {(brush: Brush, picture: Picture) => Placed[]} Those in view. The selected agent comes first. */
export function placeFigures({ camera, palette }, { plan, figures, selected, isNetwork }) {
  const inView = figures.filter((figure) => camera.sees(figure));
  const others = inView.filter(({ name }) => name !== selected);
  const chosen = inView.find(({ name }) => name === selected);
  const crowded = others.length > MOST_NAMED;
  const least = others.length > MOST_DETAILED ? 1.5 : crowded ? 3 : 8;
  const radius = clamp(camera.scale * (crowded && !isNetwork ? 0.33 : 0.42), least, palette.rem);
  const spaced = !crowded
    ? apart(others, chosen, (2 * radius + 4 + (chosen ? RING : 0)) / camera.scale, ({ room }) =>
        isNetwork ? undefined : plan.place(room),
      )
    : others.length <= MOST_DETAILED
      ? fanned(others, radius / camera.scale)
      : others;
  const placed = spaced.map((figure) => ({ figure, box: square(camera.pixel(figure), radius) }));
  if (chosen)
    placed.unshift({
      figure: chosen,
      box: square(camera.pixel(chosen), Math.max(radius, 8) + RING),
    });
  return placed;
}

/** All of them in a network. Among places they would be a tangle, so only the selected agent's. @type {(brush: Brush, picture: Picture) => void} */
export function paintTies(brush, { plan, figures, ties, selected, isNetwork }) {
  const { pen, camera, palette } = brush;
  if (!ties.length) return;
  const pixels = new Map(figures.map((figure) => [figure.number, camera.pixel(figure)]));
  const chosen = plan.agentNumbers.get(selected);
  /** @param {TieRow[]} some */
  function trace(some) {
    pen.beginPath();
    for (const [, , one, other] of some) {
      const [from, to] = [pixels.get(one), pixels.get(other)];
      if (!from || !to) continue;
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
    }
  }
  trace(isNetwork ? ties : []);
  brush.finish(null, `color-mix(in srgb, ${palette.wall} 30%, transparent)`, 0.8);
  trace(ties.filter(([, , one, other]) => one === chosen || other === chosen));
  brush.finish(null, palette.chosen, 2);
}

/** A ring for a birth, and a cross for a death. @type {(brush: Brush, fate: Figure, radius: number) => void} */
function paintFate(brush, fate, radius) {
  const { pen, camera, palette } = brush;
  const { x, y } = camera.pixel(fate);
  pen.beginPath();
  if (fate.verb === "born") pen.arc(x, y, radius + 3, 0, 2 * Math.PI);
  for (const side of fate.verb === "born" ? [] : [-1, 1]) {
    pen.moveTo(x - radius * side, y - radius);
    pen.lineTo(x + radius * side, y + radius);
  }
  brush.finish(null, palette.ink, Math.min(2, radius / 2));
  if (fate.verb !== "born")
    brush.targets.push({
      ...square({ x, y }, radius),
      words: `${fate.name} has died`,
      change: { agent: fate.name },
    });
}

/** @type {(brush: Brush, picture: Picture, placed: Placed[]) => void} */
export function paintFigures(brush, picture, placed) {
  const { pen } = brush;
  const areDots = placed.length > MOST_DETAILED;
  const radius = Math.min(8, (placed.at(-1)?.box.width ?? 16) / 2);
  for (const fate of picture.fates) paintFate(brush, fate, radius);
  const [dots, whole] = areDots ? [placed.slice(1), placed.slice(0, 1)] : [[], placed];
  for (const [color, alike] of grouped(dots, ({ figure }) => colorOf(brush, picture, figure))) {
    pen.fillStyle = color;
    for (const { box } of alike) pen.fillRect(box.x, box.y, box.width, box.height);
  }
  for (const each of whole.toReversed()) {
    const { figure, box } = each;
    paintFigure(brush, picture, each, placed.length > MOST_NAMED && Boolean(picture.tints.agents));
    const traits = picture.beliefs
      ? ""
      : lookInWords(figure.look, ...(figure.look?.type === "person" ? ["type"] : []));
    const facts = [figure.verb, traits].filter(Boolean).join("; ");
    brush.targets.push({
      ...box,
      words: facts ? `${figure.name}: ${facts}` : figure.name,
      change:
        figure.name === picture.selected ? { why: { agent: figure.name } } : { agent: figure.name },
    });
  }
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

/** @type {(brush: Brush, speaker: Placed, words: string, things: Box[]) => (() => void) | undefined} */
function placeBubble(brush, { figure, box: head }, words, things) {
  const { pen, palette, camera } = brush;
  const line = brush.font(0.8);
  const lines = wrapped(brush, words, 14 * palette.rem);
  const width = Math.max(...lines.map((text) => brush.widthOf(text))) + 16;
  const height = lines.length * line + 10;
  const middle = head.x + head.width / 2;
  const boxes = [10, 32, 56]
    .flatMap((gap) => [head.y - height - gap, head.y + head.height + gap])
    .flatMap((y) =>
      [width / 2, 16, width - 16].map((left) => ({
        x: clamp(middle - left, 2, camera.width - width - 2),
        y,
        width,
        height,
      })),
    );
  const box =
    brush.claim(boxes.filter((each) => !things.some((thing) => overlap(each, thing)))) ??
    brush.claim(boxes);
  if (!box) return undefined;
  brush.targets.push({ ...box, words, change: { agent: figure.name, panel: "talk" } });
  const [edge, tip] =
    box.y < head.y ? [box.y + height - 1, head.y] : [box.y + 1, head.y + head.height];
  const root = clamp(middle, box.x + 14, box.x + width - 14);
  const half = Math.abs(edge - tip) > 12 ? 2 : 6; // A long tail is thin, as it may cross something.
  brush.reserve({
    x: middle - half,
    y: Math.min(edge, tip),
    width: 2 * half,
    height: Math.abs(edge - tip),
  });
  return () => {
    pen.beginPath();
    pen.roundRect(box.x, box.y, width, height, 8);
    brush.finish(palette.paper, palette.ink, 1.2);
    pen.beginPath();
    pen.moveTo(root - half, edge);
    pen.lineTo(middle, tip);
    pen.lineTo(root + half, edge);
    brush.finish(palette.paper, palette.ink, 1.2);
    brush.font(0.8);
    lines.forEach((text, index) =>
      brush.write(text, box.x + 8, box.y + 5 + (index + 0.5) * line, palette.ink),
    );
  };
}

/**
 * Finds room for speech before any label takes it, and if it can where it hides none of the things.
 * @type {(brush: Brush, picture: Picture, painted: Placed[], things: Box[]) => (() => void)[]} What paints each bubble.
 */
export function placeBubbles(brush, { speech }, painted, things) {
  const crowded = painted.length > MOST_NAMED;
  const speakers = painted
    .filter(({ figure }) => speech.has(figure.name))
    .slice(0, crowded ? MOST_BUBBLES_IN_A_CROWD : MOST_BUBBLES);
  for (const { box } of crowded ? [painted[0], ...speakers] : painted) brush.reserve(box);
  return speakers.flatMap(
    (speaker) => placeBubble(brush, speaker, speech.get(speaker.figure.name) ?? "", things) ?? [],
  );
}

/** @type {(brush: Brush, picture: Picture, painted: Placed[]) => void} */
export function labelFigures(brush, { selected, items }, painted) {
  const held = grouped(
    items.filter((item) => item.relation === "held" && !item.stale),
    (item) => item.host,
  );
  const height = brush.font(brush.camera.width < 500 ? 0.72 : 0.85, 700);
  for (const { figure, box } of painted) {
    const chosen = figure.name === selected;
    if (!chosen && painted.length > MOST_NAMED) break;
    const things = (held.get(figure.name) ?? []).map(({ label }) => shortened(label, 24));
    const load = things.length > 3 ? [...things.slice(0, 2), `${things.length - 2} more`] : things;
    const doing = PLAIN_VERBS.includes(figure.verb) ? "" : ` (${figure.verb})`;
    const text = `${shortened(figure.name, 30)}${doing}${load.length ? ` + ${load.join(", ")}` : ""}`;
    const color = chosen ? brush.palette.chosen : brush.palette.agent;
    brush.label(text, box, { height, color, insists: true });
  }
}
