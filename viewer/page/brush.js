// One painting of the canvas: its colours, its labels, and what the pointer can find on it.
import { clamp } from "./collections.js";
import { el, visible } from "./dom.js";

const COLORS = /** @type {const} */ ([
  "ink",
  "quiet",
  "paper",
  "ground",
  "floor",
  "wall",
  "dark",
  "on-dark",
  "guess",
  "thing",
  "agent",
  "chosen",
  "stale",
  "marked",
]);
const MOST_LABELS = 220;
/** Pixels from a shape to its label. One that is not beside it gets a line to it. */
const LABEL_GAPS = [1, 14, 30, 50, 75, 105];
/** Where around it, in the order of liking. */
const LABEL_SIDES = [
  [0, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/** @typedef {Record<(typeof COLORS)[number], string> & {family: string, rem: number}} Palette */

/** The style sheet's colours, as the present theme resolves them. */
export function readPalette() {
  const probe = document.body.appendChild(el("span"));
  const style = getComputedStyle(probe);
  const colors = COLORS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, style.color];
  });
  const palette = {
    ...Object.fromEntries(colors),
    family: style.fontFamily,
    rem: parseFloat(style.fontSize),
  };
  probe.remove();
  return /** @type {Palette} */ (palette);
}

/** @type {(a: Box, b: Box) => boolean} */
export function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** @type {(centre: Spot, radius: number) => Box} */
export function square({ x, y }, radius) {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

/** The nearest spot that is so far inside the box, or in its middle. @type {(spot: Spot, box: Box | undefined, margin: number) => Spot} */
export function within({ x, y }, box, margin) {
  if (!box) return { x, y };
  const [across, down] = [box.width, box.height].map((side) => Math.min(margin, side / 2));
  return {
    x: clamp(x, box.x + across, box.x + box.width - across),
    y: clamp(y, box.y + down, box.y + box.height - down),
  };
}

export class Brush {
  /** @type {Target[]} The later lie on top. */
  targets = [];
  /** @type {Box[]} What labels must keep clear of. */
  #taken = [];
  #attempts = 0;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import("./camera.js").Camera} camera
   * @param {Palette} palette
   */
  constructor(pen, camera, palette) {
    this.pen = pen;
    this.camera = camera;
    this.palette = palette;
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
  }

  /** @type {(rems: number, weight?: number) => number} Gives the height of a line. */
  font(rems, weight = 400) {
    this.pen.font = `${weight} ${rems * this.palette.rem}px ${this.palette.family}`;
    return rems * this.palette.rem * 1.25;
  }

  /** @param {string} text */
  widthOf(text) {
    return this.pen.measureText(visible(text)).width;
  }

  /** @type {(text: string, x: number, y: number, color: string, halo?: string, width?: number) => void} It is squeezed into the width. */
  write(text, x, y, color, halo, width) {
    if (halo) {
      this.pen.lineWidth = 3;
      this.pen.strokeStyle = halo;
      this.pen.strokeText(visible(text), x, y, width);
    }
    this.pen.fillStyle = color;
    this.pen.fillText(visible(text), x, y, width);
  }

  /** @type {(fill: string | null, stroke: string, width: number, dashes?: number[]) => void} */
  finish(fill, stroke, width, dashes = []) {
    if (fill) {
      this.pen.fillStyle = fill;
      this.pen.fill();
    }
    this.pen.strokeStyle = stroke;
    this.pen.lineWidth = width;
    this.pen.setLineDash(dashes);
    this.pen.stroke();
    this.pen.setLineDash([]);
  }

  /** @param {Box} box */
  reserve(box) {
    this.#taken.push(box);
  }

  /**
   * Takes the first of these boxes that is on the canvas and free.
   * @param {Box[]} boxes
   */
  claim(boxes) {
    const { width, height } = this.camera;
    const free = boxes.find(
      (box) =>
        box.x >= 0 &&
        box.y >= 0 &&
        box.x + box.width <= width &&
        box.y + box.height <= height &&
        !this.#taken.some((other) => overlap(box, other)),
    );
    if (free) this.reserve(free);
    return free;
  }

  /**
   * Writes near a shape, in the present font.
   * @param {string} text
   * @param {Box} shape
   * @param {{height: number, color: string, insists?: boolean}} style One that insists goes as far
   *   away as it must, and failing that over something else. Others give way.
   */
  label(text, shape, { height, color, insists = false }) {
    if (++this.#attempts > MOST_LABELS && !insists) return;
    const width = this.widthOf(text) + 4;
    const [x, y] = [shape.x + shape.width / 2, shape.y + shape.height / 2];
    const boxes = LABEL_GAPS.slice(0, insists ? undefined : 2).flatMap((gap) =>
      LABEL_SIDES.map(([across, down]) => ({
        x: clamp(
          x - width / 2 + across * ((shape.width + width) / 2 + gap),
          0,
          this.camera.width - width,
        ),
        y: y - height / 2 + down * ((shape.height + height) / 2 + gap),
        width,
        height,
      })),
    );
    const box = this.claim(boxes) ?? (insists ? boxes[0] : undefined);
    if (!box) return;
    if (boxes.indexOf(box) >= LABEL_SIDES.length) {
      const end = { x: clamp(x, box.x, box.x + width), y: clamp(y, box.y, box.y + height) };
      this.pen.beginPath();
      this.pen.moveTo(
        clamp(end.x, shape.x + 2, shape.x + shape.width - 2),
        clamp(end.y, shape.y + 2, shape.y + shape.height - 2),
      );
      this.pen.lineTo(end.x, end.y);
      this.finish(null, color, 1);
    }
    this.write(text, box.x + 2, box.y + height / 2, color, this.palette.floor);
  }
}
