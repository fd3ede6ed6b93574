// Dragging, pinching, the wheel and the arrow keys, as moves of the camera.

const CLICK_SLACK = 5; // Pixels that a pointer may slip, and still click.
const KEY_STEP = 60;
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/**
 * @param {HTMLElement} canvas
 * @param {import("./camera.js").Camera} camera
 * @param {{pan(): void, zoom(): void, click(at: Spot): void, hover(at: Spot | null): void}} on
 */
export function watchGestures(canvas, camera, on) {
  /** @type {Map<number, Spot>} */
  const pressed = new Map();
  let travelled = 0;
  /** @param {MouseEvent} event */
  const spotOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  /** @type {(a: Spot, b: Spot) => number} */
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (!pressed.size) travelled = 0;
    pressed.set(event.pointerId, spotOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), spotOf(event)];
    if (!before) return on.hover(now);
    const other = [...pressed.values()].find((spot) => spot !== before);
    pressed.set(event.pointerId, now);
    travelled += distance(before, now);
    if (travelled <= CLICK_SLACK) return;
    if (other) camera.zoom(distance(now, other) / (distance(before, other) || 1), other);
    else camera.pan(before.x - now.x, before.y - now.y);
    on.pan();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled <= CLICK_SLACK) on.click(spotOf(event));
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => on.hover(null));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), spotOf(event));
      on.zoom();
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS.get(event.key);
    if (!arrow || event.altKey) return;
    event.preventDefault();
    camera.pan(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
    on.pan();
  });
}
