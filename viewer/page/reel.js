// A stretch of frames, and the world as it is at one of them.

const SPEECH_SHOWN_TICKS = 6;

/**
 * @template {[number, ...unknown[]]} Row
 * @param {Map<number, Row>} present
 * @param {(Row | [number])[]} [rows]
 */
function applyRows(present, rows = []) {
  for (const row of rows) {
    if (row.length === 1) present.delete(row[0]);
    else present.set(row[0], /** @type {Row} */ (row));
  }
}

/** The look of each of up to a million things, most of which are alike. */
export class Looks {
  /** By thing: its place in `table`, or 0 if it has none of its own. */
  numbers = new Uint32Array(0);
  /** @type {(Look | undefined)[]} */
  table = [undefined];
  #known = new Map([["{}", 0]]);

  /** @param {number} thing */
  of(thing) {
    return this.table[this.numbers[thing] ?? 0];
  }

  /** @type {(stretches?: number[], looks?: Look[]) => void} */
  apply(stretches = [], looks = []) {
    if (!stretches.length) return;
    const [lastFirst, lastCount] = stretches.slice(-3);
    if (lastFirst + lastCount > this.numbers.length) {
      const grown = new Uint32Array(Math.max(lastFirst + lastCount, 2 * this.numbers.length));
      grown.set(this.numbers);
      this.numbers = grown;
    }
    const numbers = looks.map((look) => {
      const text = JSON.stringify(look);
      if (!this.#known.has(text)) this.#known.set(text, this.table.push(look) - 1);
      return this.#known.get(text) ?? 0;
    });
    for (let at = 0; at < stretches.length; at += 3)
      this.numbers.fill(
        numbers[stretches[at + 2]],
        stretches[at],
        stretches[at] + stretches[at + 1],
      );
  }
}

export class Reel {
  /** @type {Map<number, AgentRow>} */
  agents = new Map();
  /** @type {Map<number, ObjectRow>} */
  objects = new Map();
  /** @type {Map<number, AgentRow>} */
  fates = new Map();
  /** @type {Map<number, TieRow>} */
  ties = new Map();
  looks = { agents: new Looks(), objects: new Looks(), places: new Looks() };
  /** @type {Map<number, AgentRow>} Where the next frame has those that move. */
  coming = new Map();
  #cursor = -1;

  /**
   * @param {Scene} scene
   * @param {number} tick The one that was asked for. A report may have no frame of it.
   * @param {number} every How many ticks apart the frames were asked to be.
   */
  constructor({ frames, speech }, tick, every) {
    this.frames = frames;
    this.speech = speech;
    this.every = every;
    this.first = frames[0].tick;
    this.last = Math.max(tick, frames[frames.length - 1].tick);
    this.windTo(tick);
  }

  /** The tick of the frame that is applied. */
  get tick() {
    return this.frames[this.#cursor].tick;
  }

  /** @returns {number | undefined} */
  get nextTick() {
    return this.frames[this.#cursor + 1]?.tick;
  }

  /** @param {number} tick */
  covers(tick) {
    return this.first <= tick && tick <= this.last;
  }

  /** @param {number} tick */
  windTo(tick) {
    const wanted = this.frames.findLastIndex((frame) => frame.tick <= tick);
    if (wanted === this.#cursor) return;
    if (wanted < this.#cursor) {
      for (const rows of [this.agents, this.objects, this.fates, this.ties]) rows.clear();
      for (const looks of Object.values(this.looks)) looks.numbers.fill(0);
      this.#cursor = -1;
    }
    while (this.#cursor < wanted) {
      const frame = this.frames[++this.#cursor];
      applyRows(this.agents, frame.agents);
      applyRows(this.objects, frame.objects);
      applyRows(this.fates, frame.fates);
      applyRows(this.ties, frame.ties);
      this.looks.agents.apply(frame.agent_looks, frame.looks);
      this.looks.objects.apply(frame.object_looks, frame.looks);
      this.looks.places.apply(frame.place_looks, frame.looks);
    }
    this.coming.clear();
    applyRows(this.coming, this.frames[wanted + 1]?.agents);
  }

  /**
   * What was said lately, oldest first.
   * @param {number} tick
   */
  sayings(tick) {
    return this.speech.filter((said) => said.tick <= tick && tick < said.tick + SPEECH_SHOWN_TICKS);
  }
}
