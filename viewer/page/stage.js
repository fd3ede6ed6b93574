// The map's side of the page: makes each picture, and keeps the switches and the legend around it.
import { readBeliefs } from "./beliefs.js";
import { choice, onChoice } from "./choice.js";
import { byId, el, show } from "./dom.js";
import { mapInWords } from "./map-text.js";
import { FloorMap } from "./map.js";
import { choiceButton } from "./parts.js";
import { Plan } from "./plan.js";
import { refresher } from "./refresher.js";
import { utterance } from "./words.js";

const BELIEFS_REST_MS = 150;
const TEXT_REST_MS = 500;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  map = new FloorMap(() => this.#picture());
  /** @type {Knower[]} */
  #knowers = [];
  /** @type {Beliefs | null} */
  #beliefs = null;
  /** @type {{tick: number, items: Item[]} | null} */
  #truth = null;
  #refreshBeliefs = refresher(() => this.#loadBeliefs(), BELIEFS_REST_MS);
  #refreshText = refresher(async () => this.#showText(), TEXT_REST_MS);

  /**
   * @param {import("./player.js").Player} player
   * @param {Run} run
   */
  constructor(player, run) {
    this.player = player;
    this.plan = new Plan(run);
    player.addEventListener("move", () => this.map.redraw());
    player.addEventListener("move", () => this.#refresh(true), { once: true });
    onChoice((changed) => {
      if (changed.has("agent")) this.map.track();
      if (changed.has("agent") || changed.has("view")) this.#refresh(true);
      else if (changed.has("tick")) this.#refresh(!player.playing);
    });
    byId("as-text").addEventListener("click", () => {
      const text = byId("map-text");
      text.hidden = !text.hidden;
      byId("as-text").setAttribute("aria-pressed", String(!text.hidden));
      this.#refreshText(true);
    });
    this.map.track();
  }

  /** @param {Run} run */
  setRun(run) {
    this.plan = new Plan(run);
    this.#truth = null;
    this.#refresh(true);
  }

  /** @param {Knower[]} knowers */
  mark(knowers) {
    if (!knowers.length && !this.#knowers.length) return;
    this.#knowers = knowers;
    this.#showSwitches();
    this.map.redraw();
  }

  /** @param {string} agent */
  async beliefsOf(agent) {
    const { source, reel } = this.player;
    if (!reel) throw new Error("The run has not begun.");
    return readBeliefs(source, this.plan, reel, agent);
  }

  get #believing() {
    return choice.agent !== "" && choice.view === "beliefs";
  }

  /** @param {boolean} urgent */
  #refresh(urgent) {
    this.#refreshBeliefs(urgent);
    this.#refreshText(urgent);
    this.#showSwitches();
    this.map.redraw();
  }

  async #loadBeliefs() {
    if (!this.#believing || !this.player.reel) return;
    this.#beliefs = await this.beliefsOf(choice.agent).catch((error) => {
      this.player.complain(error);
      return null;
    });
    this.#refreshText(!this.player.playing);
    this.map.redraw();
  }

  /** @returns {Picture | null} */
  #picture() {
    const { reel, time } = this.player;
    if (!reel) return null;
    if (this.#truth?.tick !== reel.tick)
      this.#truth = { tick: reel.tick, items: this.plan.items(reel.objects) };
    const beliefs = this.#believing && this.#beliefs?.agent === choice.agent ? this.#beliefs : null;
    const gliding = this.player.playing && !reducedMotion.matches && reel.nextTick;
    return {
      plan: this.plan,
      items: (beliefs ?? this.#truth).items,
      figures: this.plan.figures(reel, gliding ? (time - reel.tick) / (gliding - reel.tick) : 0),
      speech: new Map(
        reel
          .sayings(choice.tick)
          .map(({ agent, words }) => [this.plan.run.agents[agent], utterance(words)]),
      ),
      selected: choice.agent,
      marked: new Set(
        this.#knowers.filter(({ tick }) => tick <= choice.tick).map(({ agent }) => agent),
      ),
      beliefs,
    };
  }

  #showText() {
    const picture = !byId("map-text").hidden && this.#picture();
    if (picture) show(byId("map-text"), mapInWords(picture));
  }

  #showSwitches() {
    const { agent } = choice;
    show(
      byId("views"),
      agent
        ? [
            el(
              "div.joined",
              {},
              choiceButton("Real world", { view: "world" }, !this.#believing),
              choiceButton(`As ${agent} believes`, { view: "beliefs" }, this.#believing),
            ),
            el(
              "button.icon",
              {
                "data-choose": '{"agent":""}',
                "aria-label": `Let go of ${agent}`,
                title: "Select nobody",
              },
              "×",
            ),
          ]
        : el("p.quiet", {}, "Click an agent to see the world as it believes it to be."),
    );
    const keys = this.#believing
      ? {
          chosen: agent,
          other: "others, where they really are",
          dark: "unknown",
          guessed: "guessed",
          stale: "stale",
          heard: "heard of",
        }
      : { agent: "agent", ...(agent && { chosen: agent }), thing: "object", door: "door" };
    const { reel } = this.player;
    const shown = reel?.tick ?? choice.tick;
    const isAbsent = agent !== "" && reel && !reel.agents.has(this.plan.run.agents.indexOf(agent));
    show(
      byId("legend"),
      Object.entries(keys).map(([key, words]) => el("li", {}, el(`i.key.${key}`), words)),
      this.#knowers.length > 0 && el("li", {}, el("i.key.marked"), "knows it"),
      isAbsent && el("li", {}, `${agent} is not in the world at this tick.`),
      shown !== choice.tick &&
        !this.player.playing &&
        el("li", {}, `The nearest plan is of tick ${shown}.`),
    );
  }
}
