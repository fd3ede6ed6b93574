// The canvas: paints a picture, and answers the pointer.
import { Brush, readPalette } from "./brush.js";
import { Camera } from "./camera.js";
import { choose } from "./choice.js";
import { byId, show } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { labelFigures, paintFigures, placeBubbles } from "./paint-figures.js";
import { labelItems, paintItems } from "./paint-items.js";
import { labelRooms, paintRooms } from "./paint-rooms.js";

const ZOOM_STEP = 1.5;
const LEAST_LEGIBLE_SCALE = 2.5;
const CLOSE_SCALE = 18;
const POINTER_SLACK = 3;

export class FloorMap {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
  #camera = new Camera();
  #palette = readPalette();
  /** @type {Target[]} */
  #targets = [];
  #paintIsDue = false;
  /** Until the user moves the camera, it adapts to the canvas and the plan. */
  #untouched = true;
  /** @type {"no" | "approach" | "keep in view"} */
  #tracking = "no";

  /** @param {() => Picture | null} picture */
  constructor(picture) {
    this.picture = picture;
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
      this.#moved("no");
    });
    new ResizeObserver(() => this.restyle()).observe(this.#canvas);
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
      const picture = this.picture();
      if (picture) this.#paint(picture);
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
    this.#tracking = tracking;
    this.#hover(null);
    this.redraw();
  }

  /** @param {Picture} picture */
  #aim({ plan, figures, selected }) {
    const camera = this.#camera;
    camera.bounds = plan.bounds;
    if (this.#untouched) camera.fit();
    const chosen =
      this.#tracking === "no" ? undefined : figures.find(({ name }) => name === selected);
    const arriving = chosen ? this.#tracking === "approach" : this.#untouched;
    if (arriving && camera.scale < LEAST_LEGIBLE_SCALE) {
      camera.scale = CLOSE_SCALE;
      camera.centre(chosen ?? figures[0] ?? plan.bounds);
      this.#untouched = false;
    }
    if (!chosen) return;
    this.#tracking = "keep in view";
    if (!this.#untouched && !camera.sees(chosen, -12)) camera.centre(chosen);
  }

  /** @param {Picture} picture */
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
    this.#aim(picture);

    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    const brush = new Brush(pen, camera, this.#palette);
    paintRooms(brush, picture);
    const items = paintItems(brush, picture);
    const captions = labelRooms(brush, picture);
    const figures = paintFigures(brush, picture);
    const bubbles = placeBubbles(brush, picture, figures); // These may cover a caption.
    captions.forEach((box) => brush.reserve(box));
    labelFigures(brush, picture, figures);
    labelItems(brush, items);
    bubbles.forEach((paint) => paint());
    this.#targets = brush.targets;
  }

  /** @param {Spot} at */
  #targetAt({ x, y }) {
    return this.#targets.findLast(
      (box) =>
        Math.abs(x - box.x - box.width / 2) <= box.width / 2 + POINTER_SLACK &&
        Math.abs(y - box.y - box.height / 2) <= box.height / 2 + POINTER_SLACK,
    );
  }

  /** @param {Spot | null} at */
  #hover(at) {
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
