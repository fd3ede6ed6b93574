// Colours agents, places and objects by one of their traits.
import { own } from "./collections.js";
import { figure, traitInWords } from "./words.js";

/** @typedef {[red: number, green: number, blue: number]} Rgb */

export const NO_TRAIT = "-";
/** They differ in lightness too, for those who see few hues. @type {Rgb[]} */
const DISTINCT = [
  [52, 116, 214],
  [222, 62, 38],
  [64, 184, 130],
  [240, 178, 32],
  [134, 70, 178],
  [88, 200, 232],
  [236, 130, 186],
  [134, 90, 52],
  [150, 170, 40],
  [24, 104, 104],
];
/** @type {Rgb} */
const GREY = [150, 155, 165];
/** From the least to the most. Places lie under all else, so theirs is paler. @type {Record<Sort, Rgb[]>} */
const RAMPS = {
  agents: [
    [250, 214, 90],
    [214, 70, 96],
    [70, 24, 122],
  ],
  objects: [
    [200, 236, 240],
    [70, 160, 190],
    [16, 56, 110],
  ],
  places: [
    [240, 230, 204],
    [190, 218, 160],
    [104, 172, 120],
  ],
};

/** @type {(from: Rgb, to: Rgb, share: number) => Rgb} */
function blend(from, to, share) {
  const [red, green, blue] = from.map((part, at) => Math.round(part + (to[at] - part) * share));
  return [red, green, blue];
}

/** @param {string} color A scenario's word, which may be no colour that the browser knows. */
export function isPaintable(color) {
  if (!paintable.has(color))
    paintable.set(color, /^[a-z]+$/.test(color) && CSS.supports("color", color));
  return paintable.get(color);
}
/** @type {Map<string, boolean>} */
const paintable = new Map();

/** Of a word that names a colour. @type {(value: Trait) => Rgb | undefined} */
function namedColor(value) {
  if (!isPaintable(String(value))) return undefined;
  probe.fillStyle = String(value);
  const [red, green, blue] = (probe.fillStyle.match(/^#(..)(..)(..)$/) ?? [])
    .slice(1)
    .map((part) => parseInt(part, 16));
  return red === undefined ? undefined : blend([red, green, blue], GREY, 0.2);
}
const probe = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d")
);

/** "green" is green, and the other values get colours unlike it. @param {Trait[]} values */
function colorsFor(values) {
  const named = values.map(namedColor);
  /** @param {Rgb} rgb */
  const isTaken = (rgb) =>
    named.some((other) => other && Math.hypot(...rgb.map((part, at) => part - other[at])) < 130);
  const spare = DISTINCT.toSorted((a, b) => Number(isTaken(a)) - Number(isTaken(b)));
  return named.map((rgb) => rgb ?? spare.shift() ?? GREY);
}

export class Tint {
  /** @type {(Rgb | undefined)[]} */
  #listed;

  /**
   * @param {Sort} sort
   * @param {string} trait
   * @param {TraitRange} range Over the whole run, so that a colour always means the same.
   */
  constructor(sort, trait, range) {
    this.sort = sort;
    this.trait = trait;
    this.range = range;
    this.isScale = range.values.every((value) => typeof value === "number");
    this.#listed = colorsFor(range.values).map((rgb) =>
      sort === "places" ? blend(rgb, [255, 255, 255], 0.35) : rgb,
    );
  }

  /** @param {Look | undefined} look */
  traitOf(look) {
    return own(look, this.trait);
  }

  /** @param {Trait | undefined} value */
  rgbOf(value) {
    const { values, least = 0, most = 0 } = this.range;
    if (value === undefined) return undefined;
    if (!this.isScale || typeof value !== "number")
      return this.#listed[values.indexOf(value)] ?? GREY;
    const along = 2 * (most > least ? (value - least) / (most - least) : 1);
    const [low, middle, high] = RAMPS[this.sort];
    return along < 1 ? blend(low, middle, along) : blend(middle, high, along - 1);
  }

  /** @param {Trait | undefined} value */
  cssOf(value) {
    const rgb = this.rgbOf(value);
    return rgb && `rgb(${rgb.join(" ")})`;
  }

  /** Undefined for what lacks the trait. @param {Look | undefined} look */
  colorOf(look) {
    return this.cssOf(this.traitOf(look));
  }

  /**
   * What the legend lists.
   * @param {Iterable<[Look | undefined, number]>} tally How many have each look now.
   * @returns {{color: string | undefined, words: string}[]}
   */
  keys(tally) {
    const { values, more, least = 0, most = 0 } = this.range;
    const isRamp = this.isScale && more;
    /** @type {Map<Trait | undefined | null, number>} Null stands for the values that are not listed. */
    const counts = new Map();
    for (const [look, count] of tally) {
      const value = this.traitOf(look);
      const key = value === undefined || values.includes(value) ? value : null;
      counts.set(key, (counts.get(key) ?? 0) + count);
    }
    /** @type {(key: Trait | undefined | null, words: string, color: string | undefined) => {color: string | undefined, words: string}} */
    const counted = (key, words, color) => ({
      color,
      words: `${words} (${figure(counts.get(key) ?? 0)})`,
    });
    const listed = this.isScale ? values.toSorted((a, b) => Number(a) - Number(b)) : values;
    return [
      ...(isRamp
        ? [0, 0.25, 0.5, 0.75, 1]
            .map((share) => least + (most - least) * share)
            .map((value) => ({ color: this.cssOf(value), words: figure(value) }))
        : listed.map((value) => counted(value, traitInWords(value), this.cssOf(value)))),
      ...(more && !isRamp ? [counted(null, "others", `rgb(${GREY.join(" ")})`)] : []),
      ...(counts.get(undefined) ? [counted(undefined, "none", undefined)] : []),
    ];
  }
}

/**
 * Those that can tell one from another, or are the scenario's own.
 * @type {(run: Run, sort: Sort) => string[]}
 */
export function traitsOffered(run, sort) {
  return Object.entries(run.traits[sort])
    .filter(([name, { values }]) => name !== "type" || (sort !== "objects" && values.length > 1))
    .map(([name]) => name);
}

/** Words tell more at a glance than numbers. Rooms and objects have their types written on them. @type {(run: Run, sort: Sort) => string | undefined} */
function usualTrait(run, sort) {
  const varied = Object.entries(run.traits[sort]).filter(
    ([name, { values }]) =>
      values.length > 1 && (sort === "agents" || (sort === "places" && name !== "type")),
  );
  return (varied.find(([, { least }]) => least === undefined) ?? varied[0])?.[0];
}

/** @type {(run: Run, wishes: Record<Sort, string>) => Picture["tints"]} */
export function tintsFor(run, wishes) {
  /** @type {Picture["tints"]} */
  const tints = {};
  for (const sort of /** @type {const} */ (["agents", "places", "objects"])) {
    const trait = wishes[sort] || (usualTrait(run, sort) ?? NO_TRAIT);
    const range = own(run.traits[sort], trait);
    if (range) tints[sort] = new Tint(sort, trait, range);
  }
  return tints;
}
