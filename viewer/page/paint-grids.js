// Paints grids as images, since one may have a million cells.
import { clamp } from "./collections.js";
import { roomTarget } from "./paint-rooms.js";

/** @typedef {import("./brush.js").Brush} Brush */

const LEAST_RULED_PIXELS = 9;
const FEW = 0.02; // As a share of the cells in view.

/** @type {(rgb: number[] | undefined) => number} As ImageData has it. No colour is clear. */
function packed(rgb) {
  return rgb ? new Uint32Array(new Uint8Array([...rgb, 255]).buffer)[0] : 0;
}

/**
 * The cells that the canvas shows, in whole or in part.
 * @type {(brush: Brush, plan: Picture["plan"], grid: Grid) => {column: number, row: number, columns: number, rows: number, box: Box}}
 */
function partInView({ camera }, plan, grid) {
  const first = plan.cellAt(grid, camera.spot({ x: 0, y: camera.height }));
  const last = plan.cellAt(grid, camera.spot({ x: camera.width, y: 0 }));
  const [columns, rows] = [last.column - first.column + 1, last.row - first.row + 1];
  const [width, height] = [grid.width / grid.columns, grid.height / grid.rows];
  const box = camera.pixels({
    x: grid.x + first.column * width,
    y: grid.y + grid.height - (last.row + 1) * height,
    width: columns * width,
    height: rows * height,
  });
  return { ...first, columns, rows, box };
}

/**
 * Where cells share a pixel, one of them stands for all. While few have changed, those win, so that
 * a single fire still shows.
 * @type {(brush: Brush, picture: Picture, grid: Grid, part: ReturnType<typeof partInView>) => void}
 */
function paintTints({ pen }, { tints: { places: tint }, placeLooks }, grid, part) {
  if (!tint) return;
  const { numbers, table } = placeLooks;
  const colors = table.map((look) => packed(tint.rgbOf(tint.traitOf(look ?? grid.look))));
  // The image is never shrunk, as that would drop some of its pixels.
  const width = clamp(Math.floor(part.box.width), 1, part.columns);
  const height = clamp(Math.floor(part.box.height), 1, part.rows);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer).fill(colors[0]);
  /** Gives the number of cells that it painted. @param {boolean} all */
  function paintCells(all) {
    let count = 0;
    for (let row = 0; row < part.rows; row++) {
      const first = grid.number + (part.row + row) * grid.columns + part.column;
      const line = (height - 1 - Math.floor((row * height) / part.rows)) * width;
      for (let column = 0; column < Math.min(part.columns, numbers.length - first); column++) {
        const color = colors[numbers[first + column]];
        if (!all && color === colors[0]) continue;
        pixels[line + Math.floor((column * width) / part.columns)] = color;
        count++;
      }
    }
    return count;
  }
  if (paintCells(false) > FEW * part.rows * part.columns) paintCells(true);
  const sheet = new OffscreenCanvas(width, height);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(sheet, part.box.x, part.box.y, part.box.width, part.box.height);
}

/** @type {(brush: Brush, part: ReturnType<typeof partInView>) => void} */
function rule(brush, { columns, rows, box: { x, y, width, height } }) {
  const { pen } = brush;
  pen.beginPath();
  for (let column = 1; column < columns; column++)
    pen.rect(x + (column * width) / columns, y, 0, height);
  for (let row = 1; row < rows; row++) pen.rect(x, y + (row * height) / rows, width, 0);
  brush.finish(null, "#8883", 1);
}

/** @type {(brush: Brush, picture: Picture) => void} */
export function paintGrids(brush, picture) {
  const { pen, camera, palette } = brush;
  const { plan, beliefs } = picture;
  for (const grid of plan.grids.filter((each) => camera.sees(each, 0))) {
    const part = partInView(brush, plan, grid);
    const { x, y, width, height } = part.box;
    pen.fillStyle = beliefs ? palette.dark : palette.floor;
    pen.fillRect(x, y, width, height);
    pen.fillStyle = palette.floor;
    for (const name of beliefs?.places.keys() ?? []) {
      const cell = plan.placeNamed(name);
      const box = cell && name.startsWith(`${grid.name}_`) && camera.pixels(cell);
      if (box) pen.fillRect(box.x, box.y, Math.max(box.width, 1), Math.max(box.height, 1));
    }
    paintTints(brush, picture, grid, part);
    if (width / part.columns >= LEAST_RULED_PIXELS) rule(brush, part);
    pen.beginPath();
    pen.rect(x, y, width, height);
    brush.finish(null, palette.wall, 1.5);
    /** @param {Spot} pixel */
    const partAt = (pixel) => {
      const { column, row } = plan.cellAt(grid, camera.spot(pixel));
      return roomTarget(
        picture,
        plan.place(grid.number + row * grid.columns + column) ?? grid,
        part.box,
      );
    };
    brush.targets.push({ ...part.box, words: grid.name, change: null, partAt });
  }
}
