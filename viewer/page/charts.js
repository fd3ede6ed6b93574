// Each of the scenario's measures as a chart above the time bar, on a scale of its own.
import { choice, onChoice } from "./choice.js";
import { byId, el, show, svg } from "./dom.js";
import { figure, number } from "./words.js";

/** @type {(measures: Measures, column: number, last: number) => {picture: SVGElement, least: number, most: number}} */
function chartOf({ rows }, column, last) {
  const values = rows.flatMap((row) => row[column] ?? []);
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const span = most - least || 1;
  /** @param {number} value */
  const y = (value) => ((100 * (most - value + (most === least ? 1 : 0))) / span).toFixed(1);
  /** @param {number} tick */
  const x = (tick) => ((1000 * tick) / (last || 1)).toFixed(1);
  // A value holds until the next row. Where there is none, the line breaks.
  let [line, area] = ["", `M0 ${y(0)}`];
  rows.forEach((row, at) => {
    const [value, end] = [row[column], x(rows[at + 1]?.[0] ?? last)];
    const isJoined = at > 0 && rows[at - 1][column] !== null;
    if (value !== null) line += `${isJoined ? "V" : `M${x(row[0])} `}${y(value)}H${end}`;
    area += `V${y(value ?? 0)}H${end}`;
  });
  const picture = svg(
    "svg",
    { viewBox: "0 0 1000 100", preserveAspectRatio: "none", "aria-hidden": true },
    svg("path", { class: "area", d: `${area}V${y(0)}` }),
    svg("path", { class: "line", d: line }),
  );
  return { picture, least, most };
}

export class Charts {
  /** @type {Measures} */
  #measures = { names: [], every: 1, rows: [] };

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    onChoice((changed) => changed.has("tick") && this.#showValues());
    byId("charts").addEventListener("click", ({ target, clientX }) => {
      const box = target instanceof Element && target.closest(".plot")?.getBoundingClientRect();
      if (box) player.seek(Math.round(((clientX - box.x) / box.width) * player.status.last_tick));
    });
  }

  /** They are worked out when a run ends. */
  async load() {
    const measures = (this.#measures = await this.player.source.measures());
    const names = measures.rows.length ? measures.names : [];
    show(
      byId("charts"),
      names.map((name, index) => {
        const { picture, least, most } = chartOf(measures, index + 1, this.player.status.last_tick);
        return el(
          "li",
          {},
          el("span.name", { title: name }, name),
          el("div.plot", {}, picture),
          el(
            "span.reading",
            {},
            el("strong"),
            el("span.quiet", {}, ` (scale ${figure(least)} to ${figure(most)})`),
          ),
        );
      }),
    );
    this.#showValues();
  }

  #showValues() {
    const { every, rows } = this.#measures;
    const last = this.player.status.last_tick;
    const tick = choice.tick === last ? last : choice.tick - (choice.tick % every);
    const row = rows.findLast(([at]) => at <= tick);
    byId("charts").style.setProperty("--at", String(choice.tick / (last || 1)));
    byId("charts")
      .querySelectorAll("strong")
      .forEach((cell, index) => {
        const value = row?.[index + 1] ?? null;
        show(
          cell,
          value === null ? "no value" : figure(value),
          tick !== choice.tick && ` at tick ${number(tick)}`,
        );
      });
  }
}
