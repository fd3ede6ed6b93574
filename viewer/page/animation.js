// Saves a stretch of the run as an animation of what the map shows, with its time and its legend.
import { choice } from "./choice.js";
import { clamp } from "./collections.js";
import { byId, el, inputById, show } from "./dom.js";
import { Gif } from "./gif.js";
import { tintKeys } from "./legend.js";
import { Reel } from "./reel.js";
import { counted, explained, number, timeOf } from "./words.js";

/** @typedef {import("./stage.js").Stage} Stage */

const MOST_FRAMES = 300;
const USUAL_TICKS = 100;
const LINE = 26; // Pixels.

/** The time, and a line for each legend. @type {(brush: import("./brush.js").Brush, picture: Picture, tick: number) => void} */
function paintCaption(brush, picture, tick) {
  const { pen, palette, camera } = brush;
  pen.fillStyle = palette.paper;
  pen.fillRect(0, camera.height, camera.width, pen.canvas.height);
  let y = camera.height + LINE / 2;
  const whose = picture.beliefs && `as ${picture.beliefs.agent} believes`;
  brush.font(0.95, 700);
  brush.write(
    [picture.plan.run.name, timeOf(tick), `tick ${number(tick)}`, whose]
      .filter(Boolean)
      .join(" · "),
    10,
    y,
    palette.ink,
  );
  brush.font(0.85);
  for (const { sort, trait } of Object.values(picture.tints)) {
    y += LINE;
    let x = 10;
    for (const { color, words } of [
      { color: undefined, words: `${sort} by ${trait}:` },
      ...tintKeys(picture, sort),
    ]) {
      pen.fillStyle = color ?? palette.paper;
      if (color) pen.fillRect(x, y - 6, 12, 12);
      brush.write(words, (x += color ? 16 : 0), y, palette.ink);
      x += brush.widthOf(words) + 12;
    }
  }
}

/**
 * The reel at each of the ticks, as far as the source has frames of them.
 * @type {(source: Source, from: number, to: number, every: number) => AsyncGenerator<Reel>}
 */
async function* reelsBetween(source, from, to, every) {
  /** @type {Reel | undefined} */
  let reel;
  for (let tick = from, shown = -1; tick <= to; tick += every) {
    if (!reel?.covers(tick))
      reel = new Reel(
        await source.scene(tick, Math.floor((to - tick) / every) + 1, every),
        tick,
        every,
      );
    reel.windTo(tick);
    if (reel.tick > shown) yield reel;
    shown = reel.tick;
  }
}

/** @type {(stage: Stage, from: number, to: number, seconds: number, onFrame: (count: number) => void) => Promise<Blob>} */
async function record(stage, from, to, seconds, onFrame) {
  const gif = new Gif();
  const sheet = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (
    sheet.getContext("2d", { willReadFrequently: true })
  );
  const every = Math.ceil((to - from + 1) / MOST_FRAMES);
  let count = 0;
  for await (const reel of reelsBetween(stage.player.source, from, to, every)) {
    const picture = stage.pictureOf(
      reel,
      stage.believing ? await stage.beliefsOf(choice.agent, reel.tick, reel) : null,
    );
    const { clientWidth, clientHeight } = byId("map");
    if (!count)
      Object.assign(sheet, {
        width: clientWidth,
        height: clientHeight + LINE * (1 + Object.keys(picture.tints).length),
      });
    pen.fillStyle = getComputedStyle(byId("stage")).backgroundColor;
    pen.fillRect(0, 0, sheet.width, sheet.height);
    paintCaption(stage.map.paintWith(pen, picture), picture, reel.tick);
    gif.addFrame(pen.getImageData(0, 0, sheet.width, sheet.height), seconds);
    onFrame(++count);
    await new Promise((resolve) => setTimeout(resolve)); // Lets the page show how far it is.
  }
  return gif.toBlob();
}

/** @param {Stage} stage */
export function startAnimations(stage) {
  const [from, to, rate, save] = ["film-from", "film-to", "film-rate", "film-save"].map(inputById);
  const progress = byId("film-progress");
  const last = () => Math.max(0, stage.player.status.last_tick);
  let address = "";
  byId("film").addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open" || save.disabled) return;
    from.valueAsNumber = choice.tick < last() ? choice.tick : 0;
    to.valueAsNumber = Math.min(from.valueAsNumber + USUAL_TICKS, last());
  });
  save.addEventListener("click", async () => {
    const first = (from.valueAsNumber = clamp(Math.floor(from.valueAsNumber) || 0, 0, last()));
    const final = (to.valueAsNumber = clamp(Math.floor(to.valueAsNumber) || 0, first, last()));
    rate.valueAsNumber = clamp(rate.valueAsNumber || 0, 1, 50);
    save.disabled = true;
    try {
      const blob = await record(stage, first, final, 1 / rate.valueAsNumber, (count) =>
        show(progress, `${counted(count, "frame")}…`),
      );
      URL.revokeObjectURL(address);
      address = URL.createObjectURL(blob);
      const download = `${stage.plan.run.name}-${first}-${final}.gif`;
      show(
        progress,
        el("a", { href: address, download }, download),
        `, ${number(Math.ceil(blob.size / 1000))} kB`,
      );
      progress.querySelector("a")?.click();
    } catch (error) {
      show(progress, explained(error));
    }
    save.disabled = false;
  });
}
