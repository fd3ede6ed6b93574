// Makes each picture of the map, from the reel and from what the user has chosen.
import { readBeliefs } from "./beliefs.js";
import { choice, onChoice } from "./choice.js";
import { byId, el, show } from "./dom.js";
import { showLegend, showSwitches } from "./legend.js";
import { mapInWords } from "./map-text.js";
import { FloorMap } from "./map.js";
import { Network } from "./network.js";
import { nothing, tickButton } from "./parts.js";
import { Plan } from "./plan.js";
import { refresher } from "./refresher.js";
import { tintsFor } from "./tints.js";
import { explained, utterance } from "./words.js";

/** @typedef {import("./reel.js").Reel} Reel */

const BELIEFS_REST_MS = 150;
const WORDS_REST_MS = 200;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  map = new FloorMap(
    () => this.#picture(),
    () => this.#refreshWords(true),
  );
  /** @type {Knower[]} */
  #knowers = [];
  /** @type {Beliefs | string} Or why there are none to show. */
  #beliefs = "";
  /** @type {{reel: Reel, tick: number, items: Item[], ties: TieRow[]} | null} */
  #truth = null;
  #network = new Network();
  #hasTies = false;
  #refreshBeliefs = refresher(() => this.#loadBeliefs(), BELIEFS_REST_MS);
  #refreshWords = refresher(async () => this.#showWords(), WORDS_REST_MS);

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
      if (changed.has("layout")) this.map.reset();
      if (["agent", "view", "layout"].some((key) => changed.has(key))) this.#beliefs = "";
      if (changed.has("tick")) this.#truth = null;
      this.#refresh(!changed.has("tick") || !player.playing);
    });
    byId("as-text").addEventListener("click", () => {
      const text = byId("map-text");
      text.hidden = !text.hidden;
      byId("as-text").setAttribute("aria-pressed", String(!text.hidden));
      this.#refreshWords(true);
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
    this.#refreshWords(!this.player.playing);
    this.map.redraw();
  }

  /** @type {(agent: string, tick: number, reel?: Reel | null) => Promise<Beliefs>} */
  async beliefsOf(agent, tick, reel = this.player.reel) {
    if (!reel) throw new Error("The run has not begun.");
    return readBeliefs(this.player.source, this.plan, reel, { agent, tick });
  }

  /** Where there is only one place, the ties tell more. */
  get #isNetwork() {
    this.#hasTies ||= Boolean(this.player.reel?.ties.size);
    const isPlain = this.plan.rooms.length + this.plan.cellCount < 2;
    return this.#hasTies && (choice.layout ? choice.layout === "network" : isPlain);
  }

  get believing() {
    return choice.agent !== "" && choice.view === "beliefs" && !this.#isNetwork;
  }

  /** @param {boolean} urgent */
  #refresh(urgent) {
    this.#refreshBeliefs(urgent);
    this.#refreshWords(urgent);
    this.map.redraw();
  }

  async #loadBeliefs() {
    const { agent, tick } = choice;
    if (!this.believing || !this.player.reel) return;
    const beliefs = await this.beliefsOf(agent, tick).catch(explained);
    if (agent === choice.agent) this.#beliefs = beliefs;
    this.#refreshWords(!this.player.playing);
    this.map.redraw();
  }

  /**
   * @param {Reel} reel
   * @param {Beliefs | null} beliefs
   * @param {number} share How far the walkers are on their way to the next frame.
   * @returns {Picture}
   */
  pictureOf(reel, beliefs, share = 0) {
    const { plan } = this;
    const isNetwork = this.#isNetwork;
    if (this.#truth?.reel !== reel || this.#truth.tick !== reel.tick)
      this.#truth = {
        reel,
        tick: reel.tick,
        items: plan.items(reel),
        ties: [...reel.ties.values()],
      };
    if (isNetwork) this.#network.update(reel);
    /** @param {Figure[]} figures */
    const laidOut = (figures) =>
      isNetwork ? figures.map((each) => this.#network.moved(each)) : figures;
    const heard = reel
      .sayings(reel.tick)
      .filter(
        ({ agent, heard_by = [] }) =>
          !beliefs || plan.run.agents[agent] === beliefs.agent || heard_by.includes(beliefs.agent),
      );
    const knowers = this.#knowers.filter(({ tick }) => tick <= reel.tick);
    return {
      plan,
      items: isNetwork ? [] : (beliefs ?? this.#truth).items,
      figures: laidOut(plan.figures(reel, share)),
      fates: beliefs ? [] : laidOut([...reel.fates.values()].map((row) => plan.figure(row))),
      ties: beliefs ? [] : this.#truth.ties,
      isNetwork,
      bounds: isNetwork ? this.#network.bounds : plan.bounds,
      placeLooks: reel.looks.places,
      tints: beliefs ? {} : tintsFor(plan.run, choice),
      speech: new Map(heard.map(({ agent, words }) => [plan.run.agents[agent], utterance(words)])),
      selected: choice.agent,
      marked: new Set(knowers.map(({ agent }) => agent)),
      beliefs,
    };
  }

  /** Null if what was asked for cannot be shown. Nothing may stand in for it. */
  #picture() {
    const { reel, time, playing } = this.player;
    const beliefs = this.believing ? this.#beliefs : null;
    if (reel?.tick !== choice.tick || typeof beliefs === "string") return null;
    const next = playing && !reducedMotion.matches && reel.nextTick;
    return this.pictureOf(reel, beliefs, next ? (time - reel.tick) / (next - reel.tick) : 0);
  }

  /** @returns {Child} */
  #excuse() {
    const { reel } = this.player;
    if (reel && reel.tick !== choice.tick)
      return [
        `This report leaves out the map of tick ${choice.tick}. It has that of `,
        tickButton(reel.tick),
        ".",
      ];
    return this.believing && typeof this.#beliefs === "string" && this.#beliefs;
  }

  #showWords() {
    const picture = this.#picture();
    const excuse = this.#excuse();
    show(byId("veil"), excuse && nothing(excuse));
    showSwitches({
      believing: this.believing,
      hasTies: this.#hasTies,
      isNetwork: this.#isNetwork,
      isFollowing: this.map.isFollowing,
    });
    if (picture || excuse) showLegend(picture, this.#knowers.length > 0);
    if (byId("map-text").hidden) return;
    show(byId("map-text"), picture ? mapInWords(picture) : el("p", {}, excuse));
    Object.assign(byId("map-text").dataset, { tick: picture || excuse ? choice.tick : "" });
  }
}
