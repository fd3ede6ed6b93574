// A stretch of frames, and the world as it is at one of them.

const SPEECH_SHOWN_TICKS = 6;

/**
 * @template {[number, ...unknown[]]} Row
 * @param {Map<number, Row>} present
 * @param {(Row | [number])[]} rows
 */
export function applyRows(present, rows) {
  for (const row of rows) {
    if (row.length === 1) present.delete(row[0]);
    else present.set(row[0], /** @type {Row} */ (row));
  }
}

export class Reel {
  /** @type {Map<number, AgentRow>} */
  agents = new Map();
  /** @type {Map<number, ObjectRow>} */
  objects = new Map();
  /** @type {Map<number, AgentRow>} Where the next frame has those that move. */
  coming = new Map();
  #cursor = -1;

  /**
   * @param {Scene} scene
   * @param {number} tick The one that was asked for. A report may have only an earlier frame.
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
      this.agents.clear();
      this.objects.clear();
      this.#cursor = -1;
    }
    while (this.#cursor < wanted) {
      const frame = this.frames[++this.#cursor];
      applyRows(this.agents, frame.agents);
      applyRows(this.objects, frame.objects);
    }
    this.coming.clear();
    applyRows(this.coming, this.frames[wanted + 1]?.agents ?? []);
  }

  /**
   * What was said lately, oldest first.
   * @param {number} tick
   */
  sayings(tick) {
    return this.speech.filter((said) => said.tick <= tick && tick < said.tick + SPEECH_SHOWN_TICKS);
  }
}
