// The controls of time, and the marks of notable moments.
import { choice, onChoice } from "./choice.js";
import { byId, el, inputById, show } from "./dom.js";
import { encoded } from "./parts.js";
import { refresher } from "./refresher.js";
import { number, timeOf, when } from "./words.js";

const SPEEDS = [1, 2, 5, 10, 30, 100, 1000];
const MARK_PIXELS = 14;
const MOMENTS_REST_MS = 2000;
const MOST_MOMENTS_OF_AN_AGENT = 5000;
/** Each kind's sign. Where marks would overlap, the first kind wins. */
const SIGNS = new Map([
  ["learn", "★"],
  ["give_up", "✕"],
  ["done", "✓"],
  ["classify", "?"],
  ["forget", "−"],
  ["spawn", "+"],
  ["remove", "†"],
]);

/** @param {Entry} moment */
function captionOf({ kind, tick, agent, words }) {
  return `${SIGNS.get(kind)} ${when(tick)}: ${agent && kind !== "remove" ? `${agent} ` : ""}${words}`;
}

export class Timebar {
  /** @type {Entry[]} */
  #moments = [];
  /** Whether the Tick box holds something that is half typed. */
  #isTyping = false;
  refreshMoments = refresher(() => this.#loadMoments(), MOMENTS_REST_MS);

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    const [scrub, tick, speed] = ["scrub", "tick", "speed"].map(inputById);
    const clicks = {
      play: () => player.toggle(),
      back: () => player.step(-1),
      step: () => player.step(1),
      previous: () =>
        player.seek(this.#moments.findLast((each) => each.tick < choice.tick)?.tick ?? 0),
      next: () =>
        player.seek(this.#moments.find((each) => each.tick > choice.tick)?.tick ?? this.#last),
      live: () => player.follow(),
    };
    for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
    scrub.addEventListener("input", () => player.seek(scrub.valueAsNumber));
    tick.addEventListener("input", () => (this.#isTyping = true));
    tick.addEventListener("change", () => {
      if (!this.#isTyping) return;
      this.#isTyping = false;
      tick.valueAsNumber = Math.max(0, Math.min(Math.floor(tick.valueAsNumber) || 0, this.#last));
      player.seek(tick.valueAsNumber);
    });
    tick.addEventListener("keydown", ({ key }) => key === "Enter" && scrub.focus());
    tick.addEventListener("blur", () => {
      this.#isTyping = false;
      this.#showTick();
    });
    speed.addEventListener("change", () => player.setPace(Number(speed.value)));
    player.addEventListener("change", () => this.#showControls());
    player.addEventListener("failure", () => this.#showTick());
    onChoice((changed) => {
      if (changed.has("tick")) this.#showTick();
      if (changed.has("agent")) this.refreshMoments(true);
    });
    new ResizeObserver(() => this.#showMarks()).observe(byId("marks"));
  }

  /** The selected agent's own, or else a sample of everyone's. */
  async #loadMoments() {
    const { source } = this.player;
    const { agent } = choice;
    const query = {
      agent,
      kinds: [...SIGNS.keys()],
      to: this.#last,
      limit: MOST_MOMENTS_OF_AN_AGENT,
    };
    const sample = async () => (await source.moments()).moments;
    const moments = await (
      agent ? source.entries(query).then(({ entries }) => entries.reverse(), sample) : sample()
    ).catch(() => []);
    /** @param {Entry} moment */
    const isOwn = ({ kind, agent: doer, object }) => (kind === "remove" ? object : doer) === agent;
    this.#moments = moments.filter((each) => SIGNS.has(each.kind) && (!agent || isOwn(each)));
    this.#showMarks();
    this.#showTick();
    byId("marks").dataset.agent = agent;
  }

  get #last() {
    return Math.max(0, this.player.status.last_tick);
  }

  #showTick() {
    const tick = inputById("tick");
    if (!this.#isTyping) tick.valueAsNumber = choice.tick;
    show(byId("time-of-day"), timeOf(choice.tick));
    inputById("scrub").valueAsNumber = choice.tick;
    const moment = this.#moments.findLast((each) => each.tick <= choice.tick);
    show(byId("moment"), moment && captionOf(moment));
  }

  #showControls() {
    const { playing, following, pace, status } = this.player;
    const controlling = following && status.live !== null;
    byId("play").setAttribute(
      "aria-label",
      `${playing ? "Pause" : "Play"}${controlling ? " the run" : ""}`,
    );
    byId("play").classList.toggle("playing", playing);
    show(byId("last"), `of ${number(this.#last)}`);

    const speeds = [...new Set([...SPEEDS, pace || 1])].sort((a, b) => a - b);
    show(
      byId("speed"),
      speeds.map((speed) =>
        el("option", { value: speed }, `${number(speed)} tick${speed === 1 ? "" : "s"}/s`),
      ),
      controlling && el("option", { value: 0 }, "Flat out"),
    );
    if (document.activeElement !== byId("speed")) inputById("speed").value = String(pace);

    byId("live").hidden = !status.live;
    byId("live").setAttribute("aria-pressed", String(controlling));
    show(byId("live"), controlling ? "● Live" : "Go live");
    if (inputById("scrub").max === String(this.#last)) return;
    inputById("scrub").max = inputById("tick").max = String(this.#last);
    this.#showMarks();
    this.#showTick();
  }

  #showMarks() {
    const kinds = [...SIGNS.keys()];
    const leastTicksApart = (this.#last * MARK_PIXELS) / byId("marks").clientWidth;
    /** @type {Entry[]} */
    const shown = [];
    for (const moment of this.#moments.toSorted(
      (a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind),
    )) {
      if (shown.every(({ tick }) => Math.abs(tick - moment.tick) > leastTicksApart))
        shown.push(moment);
    }
    show(
      byId("marks"),
      shown.map((moment) =>
        el(
          "span",
          {
            "--at": Math.min(1, moment.tick / (this.#last || 1)),
            "data-choose": encoded({ tick: moment.tick }),
            "data-kind": moment.kind,
            title: captionOf(moment),
          },
          SIGNS.get(moment.kind),
        ),
      ),
    );
  }
}
