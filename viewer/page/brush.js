// One painting of the canvas: its colours, its labels, and what the pointer can find on it.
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
function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** @type {(centre: Spot, radius: number) => Box} */
export function square({ x, y }, radius) {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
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

  /** @type {(text: string, x: number, y: number, color: string, halo?: string) => void} */
  write(text, x, y, color, halo) {
    if (halo) {
      this.pen.lineWidth = 3;
      this.pen.strokeStyle = halo;
      this.pen.strokeText(visible(text), x, y);
    }
    this.pen.fillStyle = color;
    this.pen.fillText(visible(text), x, y);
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
   * Writes beside a shape, in the present font, if there is room.
   * @param {string} text
   * @param {Box} shape
   * @param {number} height
   * @param {string} color
   */
  label(text, shape, height, color) {
    if (++this.#attempts > MOST_LABELS) return;
    const width = this.widthOf(text) + 4;
    const [x, y] = [shape.x + (shape.width - width) / 2, shape.y + (shape.height - height) / 2];
    const box = this.claim([
      { x, y: shape.y + shape.height + 1, width, height },
      { x: shape.x + shape.width + 1, y, width, height },
      { x: shape.x - width - 1, y, width, height },
      { x, y: shape.y - height - 1, width, height },
    ]);
    if (box) this.write(text, box.x + 2, box.y + height / 2, color, this.palette.floor);
  }
}
