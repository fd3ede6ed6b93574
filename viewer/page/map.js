// The canvas: paints a picture, and answers the pointer.
import { Brush, readPalette } from "./brush.js";
import { Camera } from "./camera.js";
import { choose } from "./choice.js";
import { byId, show } from "./dom.js";
import { watchGestures } from "./gestures.js";
import {
  labelFigures,
  paintFigures,
  paintTies,
  placeBubbles,
  placeFigures,
} from "./paint-figures.js";
import { paintGrids } from "./paint-grids.js";
import { labelItems, paintItems } from "./paint-items.js";
import { labelRooms, paintRooms } from "./paint-rooms.js";

const ZOOM_STEP = 1.5;
const LEAST_LEGIBLE_SCALE = 2.5;
const CLOSE_SCALE = 18;
const POINTER_SLACK = 3;
const SMALL_PIXELS = 14; // A name must not hide a thing of this size.

export class FloorMap {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
  #camera = new Camera();
  #palette = readPalette();
  /** @type {Target[]} */
  #targets = [];
  /** @type {Spot | null} */
  #pointer = null;
  #paintIsDue = false;
  /** Until the user moves the camera, it adapts to the canvas and the plan. */
  #untouched = true;
  /** @type {"no" | "approach" | "keep in view"} */
  #tracking = "no";

  /**
   * @param {() => Picture | null} picture
   * @param {() => void} onFollowing Called when the camera may have begun or ceased to follow.
   */
  constructor(picture, onFollowing) {
    this.picture = picture;
    this.onFollowing = onFollowing;
    watchGestures(this.#canvas, this.#camera, {
      pan: () => this.#moved("no"),
      zoom: () => this.#moved(this.#tracking),
      click: (at) => choose(this.#targetAt(at)?.change ?? {}),
      hover: (at) => this.#hover(at),
    });
    byId("zoom-in").addEventListener("click", () => this.#zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
    byId("zoom-fit").addEventListener("click", () => {
      this.#camera.fit();
      this.#moved(this.isFollowing ? "keep in view" : "no");
    });
    byId("follow").addEventListener("click", () =>
      this.#moved(this.isFollowing ? "no" : "approach"),
    );
    new ResizeObserver(() => this.restyle()).observe(this.#canvas);
  }

  get isFollowing() {
    return this.#tracking !== "no";
  }

  /** For a picture of something else. */
  reset() {
    this.#untouched = true;
  }

  restyle() {
    this.#palette = readPalette();
    this.redraw();
  }

  /** Brings the selected agent into view, and keeps it there. */
  track() {
    this.#tracking = "approach";
    this.redraw();
  }

  redraw() {
    if (this.#paintIsDue) return;
    this.#paintIsDue = true;
    requestAnimationFrame(() => {
      this.#paintIsDue = false;
      this.#paint(this.picture());
    });
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.#camera.zoom(factor);
    this.#moved(this.#tracking);
  }

  /** @param {"no" | "approach" | "keep in view"} tracking */
  #moved(tracking) {
    this.#untouched = false;
    if (tracking !== this.#tracking) this.onFollowing();
    this.#tracking = tracking;
    this.#hover(null);
    this.redraw();
  }

  /** @param {Picture} picture */
  #aim({ plan, bounds, figures, selected, isNetwork }) {
    const camera = this.#camera;
    camera.bounds = bounds;
    if (this.#untouched) camera.fit();
    const chosen =
      this.#tracking === "no" ? undefined : figures.find(({ name }) => name === selected);
    const readsFromAfar = isNetwork || plan.grids.length > 0;
    const arriving = chosen ? this.#tracking === "approach" : this.#untouched && !readsFromAfar;
    if (arriving && camera.scale < LEAST_LEGIBLE_SCALE) {
      camera.scale = CLOSE_SCALE;
      camera.centre(chosen ?? figures[0] ?? bounds);
      this.#untouched = false;
    }
    if (!chosen) return;
    this.#tracking = "keep in view";
    if (!this.#untouched && !camera.sees(chosen, -12)) camera.centre(chosen);
  }

  /** @param {Picture | null} picture */
  #paint(picture) {
    const canvas = this.#canvas;
    const camera = Object.assign(this.#camera, {
      width: canvas.clientWidth,
      height: canvas.clientHeight,
    });
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (picture) this.#aim(picture);

    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    this.#targets = picture ? this.paintWith(pen, picture).targets : [];
    this.#hover(this.#pointer); // What is under a resting pointer may have changed.
  }

  /**
   * Paints what the camera sees now.
   * @param {CanvasRenderingContext2D} pen
   * @param {Picture} picture
   */
  paintWith(pen, picture) {
    const brush = new Brush(pen, this.#camera, this.#palette);
    if (!picture.isNetwork) {
      paintGrids(brush, picture);
      paintRooms(brush, picture);
    }
    paintTies(brush, picture);
    const figures = placeFigures(brush, picture);
    const items = paintItems(brush, picture, figures);
    const captions = picture.isNetwork ? [] : labelRooms(brush, picture);
    paintFigures(brush, picture, figures);
    const bubbles = placeBubbles(
      brush,
      picture,
      figures,
      items.map(({ box }) => box),
    );
    // Speech may cover a caption, but a label may not.
    captions.forEach((box) => brush.reserve(box));
    for (const { item, box } of items)
      if (!item.host && box.width < SMALL_PIXELS) brush.reserve(box);
    labelFigures(brush, picture, figures);
    labelItems(brush, items);
    bubbles.forEach((paint) => paint());
    return brush;
  }

  /** @param {Spot} at */
  #targetAt(at) {
    const target = this.#targets.findLast(
      (box) =>
        Math.abs(at.x - box.x - box.width / 2) <= box.width / 2 + POINTER_SLACK &&
        Math.abs(at.y - box.y - box.height / 2) <= box.height / 2 + POINTER_SLACK,
    );
    return target?.partAt?.(at) ?? target;
  }

  /** @param {Spot | null} at */
  #hover(at) {
    this.#pointer = at;
    const tip = byId("tip");
    const target = at && this.#targetAt(at);
    tip.hidden = !target;
    this.#canvas.style.cursor = target?.change ? "pointer" : "";
    if (!target) return;
    show(tip, target.words, target.change?.why && ". Click for why.");
    tip.style.left = `${Math.max(0, Math.min(at.x + 12, this.#camera.width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.min(at.y + 18, this.#camera.height - tip.offsetHeight)}px`;
  }
}
