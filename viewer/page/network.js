// Lays agents out by their ties, which pull them together while all push each other apart.
import { around } from "./plan.js";

const GOLDEN_ANGLE = 2.399963;
const SPACING = 1.6; // Metres between neighbours, roughly.
const ROUNDS = 150;
const MOST_PUSHES = 30e6; // In all rounds. In a large network each agent is pushed by a sample.
const MOST_NEW_TIES = 0.4; // With more than this share, it is laid out again.

/** @type {(count: number, ties: [number, number][]) => Spot[]} */
function relaxed(count, ties) {
  const radius = SPACING * Math.sqrt(count / Math.PI);
  // Networks are mostly made in order of number, so a ring starts with few crossings.
  const spots = Array.from({ length: count }, (_, at) => {
    const [angle, reach] = [
      (2 * Math.PI * at) / count,
      radius * (0.85 + 0.15 * Math.sin(at * GOLDEN_ANGLE)),
    ];
    return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
  });
  const rounds = Math.min(ROUNDS, Math.ceil(MOST_PUSHES / 8 / (count + ties.length)));
  const stride = Math.ceil((count * count * rounds) / MOST_PUSHES);
  const grip = count / Math.max(count, ties.length);
  for (let round = 0; round < rounds; round++) {
    const moves = spots.map((spot, at) => {
      let [x, y] = [-spot.x * 0.5, -spot.y * 0.5];
      for (let other = (at * 7 + round * 31) % stride; other < count; other += stride) {
        const [across, down] = [spot.x - spots[other].x, spot.y - spots[other].y];
        const push = (0.3 * stride * SPACING ** 2) / (across * across + down * down + 0.01);
        x += across * push;
        y += down * push;
      }
      return { x, y };
    });
    for (const [one, other] of ties) {
      const [across, down] = [spots[other].x - spots[one].x, spots[other].y - spots[one].y];
      const pull = (2 * grip) / Math.sqrt(1 + Math.hypot(across, down) / SPACING);
      moves[one].x += across * pull;
      moves[one].y += down * pull;
      moves[other].x -= across * pull;
      moves[other].y -= down * pull;
    }
    const longest = SPACING * (1.5 * (1 - round / rounds) ** 2 + 0.03);
    moves.forEach(({ x, y }, at) => {
      const share = Math.min(0.2, longest / Math.hypot(x, y));
      spots[at].x += x * share;
      spots[at].y += y * share;
    });
  }
  return spots;
}

export class Network {
  /** @type {Map<number, Spot>} By agent. They stay put, so that the eye can follow what spreads. */
  #spots = new Map();
  /** @type {Set<number>} */
  #tiesLaidOut = new Set();
  bounds = around([]);

  /** @param {import("./reel.js").Reel} reel */
  update({ agents, ties }) {
    const present = [...ties.values()].filter(
      ([, , one, other]) => agents.has(one) && agents.has(other),
    );
    const fresh = present.filter(([id]) => !this.#tiesLaidOut.has(id));
    if (fresh.length > MOST_NEW_TIES * present.length) this.#layOut([...agents.keys()], present);
    for (const [, , one, other] of fresh) this.#place(other, this.#spots.get(one));
    for (const agent of agents.keys()) this.#place(agent, undefined);
  }

  /** @param {Figure} figure */
  moved(figure) {
    return { ...figure, ...this.#place(figure.number, undefined) };
  }

  /** A newcomer goes beside one that it is tied to, or else at the rim. @type {(agent: number, beside: Spot | undefined) => Spot} */
  #place(agent, beside) {
    const { x, y, width, height } = this.bounds;
    const centre = beside ?? { x: x + width / 2, y: y + height / 2 };
    const [across, down] = beside ? [SPACING / 2, SPACING / 2] : [width / 2, height / 2];
    const spot = this.#spots.get(agent) ?? {
      x: centre.x + across * Math.cos(agent * GOLDEN_ANGLE),
      y: centre.y + down * Math.sin(agent * GOLDEN_ANGLE),
    };
    this.#spots.set(agent, spot);
    return spot;
  }

  /** @type {(agents: number[], ties: TieRow[]) => void} */
  #layOut(agents, ties) {
    const positions = new Map(agents.sort((a, b) => a - b).map((agent, at) => [agent, at]));
    const spots = relaxed(
      agents.length,
      ties.map(([, , one, other]) => [positions.get(one) ?? 0, positions.get(other) ?? 0]),
    );
    this.#spots = new Map(agents.map((agent, at) => [agent, spots[at]]));
    this.#tiesLaidOut = new Set(ties.map(([id]) => id));
    this.bounds = around(spots.map(({ x, y }) => ({ x: x - 1, y: y - 1, width: 2, height: 2 })));
  }
}
