// Which part of the plan the canvas shows.
import { clamp } from "./collections.js";

const MARGIN = 28;
const MOST_SCALE = 240;

export class Camera {
  /** The spot in the middle of the canvas. */
  x = 0;
  y = 0;
  /** Pixels to a metre. */
  scale = 20;
  width = 1;
  height = 1;
  /** @type {Box} */
  bounds = { x: 0, y: 0, width: 1, height: 1 };

  get #fittingScale() {
    const across = (this.width - MARGIN) / this.bounds.width;
    return clamp(
      Math.min(across, (this.height - Math.min(2 * MARGIN, this.height / 12)) / this.bounds.height),
      1e-4,
      MOST_SCALE,
    );
  }

  fit() {
    this.scale = this.#fittingScale;
    this.centre({
      x: this.bounds.x + this.bounds.width / 2,
      y: this.bounds.y + this.bounds.height / 2,
    });
  }

  /**
   * The middle stays over the plan, so that it cannot be lost.
   * @param {Spot} spot
   */
  centre({ x, y }) {
    this.x = clamp(x, this.bounds.x, this.bounds.x + this.bounds.width);
    this.y = clamp(y, this.bounds.y, this.bounds.y + this.bounds.height);
  }

  /** @type {(rightPixels: number, downPixels: number) => void} */
  pan(right, down) {
    this.centre({ x: this.x + right / this.scale, y: this.y + down / this.scale });
  }

  /**
   * @param {number} factor
   * @param {Spot} pixel What stays where it is.
   */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const before = this.scale;
    this.scale = clamp(before * factor, this.#fittingScale / 2, MOST_SCALE);
    const growth = this.scale / before - 1;
    this.pan((pixel.x - this.width / 2) * growth, (pixel.y - this.height / 2) * growth);
  }

  /** @param {Spot} spot */
  pixel({ x, y }) {
    return {
      x: (x - this.x) * this.scale + this.width / 2,
      y: (y - this.y) * this.scale + this.height / 2,
    };
  }

  /** @param {Spot} pixel */
  spot({ x, y }) {
    return {
      x: (x - this.width / 2) / this.scale + this.x,
      y: (y - this.height / 2) / this.scale + this.y,
    };
  }

  /** @param {Box} box */
  pixels(box) {
    const { x, y } = this.pixel(box);
    return { x, y, width: box.width * this.scale, height: box.height * this.scale };
  }

  /**
   * @param {Spot & Partial<Box>} box
   * @param {number} margin Pixels beyond the edge that count as seen.
   */
  sees({ x, y, width = 0, height = 0 }, margin = 30) {
    const across = (this.width / 2 + margin) / this.scale;
    const down = (this.height / 2 + margin) / this.scale;
    return (
      x + width > this.x - across &&
      x < this.x + across &&
      y + height > this.y - down &&
      y < this.y + down
    );
  }
}
