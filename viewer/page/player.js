// Moves through time: plays, steps and jumps, and follows and controls a live run.
import { choice, choose } from "./choice.js";
import { clamp } from "./collections.js";
import { Reel } from "./reel.js";

const FRAMES_PER_REEL = 40;
const MOST_FRAMES_PER_SECOND = 30; // A faster playback skips ticks.

/**
 * Sends "move" when there is something new to draw, "change" when the controls should alter, and
 * "failure" when it stays where it was after all.
 */
export class Player extends EventTarget {
  /** In ticks, with the part of the next one that has passed. */
  time = 0;
  speed = 5;
  /** Whether it stays with a live run, so that the controls act on the run itself. */
  following = false;
  /** @type {Reel | null} */
  reel = null;
  /** @type {Reel | null} */
  #nextReel = null;
  #playing = false;
  #loading = false;
  #frameRequest = 0;
  /** @type {number | null} A tick to jump to, once it has been read. */
  #wanted = null;

  /**
   * @param {Source} source
   * @param {Status} status
   * @param {(error: unknown) => void} complain
   */
  constructor(source, status, complain) {
    super();
    this.source = source;
    this.status = status;
    this.complain = complain;
  }

  get playing() {
    return this.#live ? !this.#live.paused : this.#playing;
  }

  /** Ticks a second. A live run has 0 if it goes as fast as it can. */
  get pace() {
    return this.#live?.pace ?? this.speed;
  }

  get #live() {
    return this.following ? this.status.live : null;
  }

  /** @param {Status} status */
  update(status) {
    this.status = status;
    if (this.following) this.#keepUp();
    else void this.#jump();
    this.dispatchEvent(new Event("change"));
  }

  follow() {
    this.following = true;
    this.#wanted = Math.max(0, this.status.last_tick);
    this.update(this.status);
  }

  /** @param {number} tick */
  seek(tick) {
    if (this.following) this.#setPlaying(false);
    this.following = false;
    this.#wanted = Math.max(0, tick);
    this.update(this.status);
  }

  /** @param {number} ticks */
  step(ticks) {
    if (this.#live && ticks > 0) return this.#control("step");
    this.#setPlaying(false);
    this.seek((this.#wanted ?? choice.tick) + ticks);
  }

  toggle() {
    if (this.#live) return this.#control(this.#live.paused ? "play" : "pause");
    const atEnd = choice.tick >= this.status.last_tick && !this.status.reading;
    this.#setPlaying(!this.#playing);
    this.seek(this.#playing && atEnd ? 0 : (this.#wanted ?? choice.tick));
  }

  /** @param {number} pace */
  setPace(pace) {
    if (pace) this.speed = pace;
    if (this.#live) this.#control("pace", pace);
  }

  /** @type {(...order: Parameters<Source["control"]>) => void} */
  #control(order, pace) {
    this.source.control(order, pace).then((status) => this.update(status), this.complain);
  }

  /** Plays a slow run smoothly, just behind it, and otherwise jumps to its latest tick. */
  #keepUp() {
    const { live, last_tick } = this.status;
    const smooth = live && !live.paused && live.pace > 0 && live.pace <= MOST_FRAMES_PER_SECOND;
    if (!smooth || last_tick - this.time > live.pace + 1) this.#wanted = Math.max(0, last_tick);
    this.#setPlaying(Boolean(smooth));
    this.following = Boolean(live) || this.status.reading;
    void this.#jump();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing === this.#playing) return;
    this.#playing = playing;
    cancelAnimationFrame(this.#frameRequest);
    let before = performance.now();
    const onFrame = () => {
      const now = performance.now();
      this.#advance(Math.min(now - before, 250) / 1000);
      before = now;
      // Asked for last, so that the painting which this move asked for comes before the next move.
      if (this.#playing) this.#frameRequest = requestAnimationFrame(onFrame);
    };
    if (playing) this.#frameRequest = requestAnimationFrame(onFrame);
  }

  /** @param {number} seconds */
  #advance(seconds) {
    if (!this.reel || this.#wanted !== null) return;
    if (this.#nextReel && this.time >= this.reel.last) {
      this.reel = this.#nextReel;
      this.#nextReel = null;
    }
    const { last_tick, reading, live } = this.status;
    if (!this.#nextReel && this.reel.last < last_tick) void this.#readAhead(this.reel);
    this.#moveTo(Math.min(this.time + seconds * this.pace, this.reel.last));
    if (this.time < last_tick || this.following) return;
    if (live) this.follow();
    else if (!reading) this.step(0);
  }

  /** @param {Reel} reel */
  async #readAhead(reel) {
    if (this.#loading) return;
    const room = this.status.last_tick - reel.last;
    const every = clamp(Math.floor(this.pace / MOST_FRAMES_PER_SECOND), 1, room);
    const next = await this.#load(reel.last, FRAMES_PER_REEL, every);
    if (this.reel === reel) this.#nextReel = next;
    void this.#jump();
  }

  /** Goes to the wanted tick. Wishes that come while it waits for the source replace each other. */
  async #jump() {
    if (this.#wanted === null || this.#loading || this.status.last_tick < 0) return;
    const wanted = this.#wanted;
    const tick = Math.min(wanted, this.status.last_tick);
    if (!this.reel?.covers(tick) || this.reel.every > 1) {
      const reel = await this.#load(tick, 1, 1);
      if (!reel) return;
      this.reel = reel;
      this.#nextReel = null;
    }
    this.#moveTo(tick);
    if (this.#wanted !== wanted) void this.#jump();
    else if (tick === wanted || !this.status.reading || this.status.live) this.#wanted = null;
  }

  /** @type {(tick: number, ticks: number, every: number) => Promise<Reel | null>} */
  async #load(tick, ticks, every) {
    this.#loading = true;
    try {
      return new Reel(await this.source.scene(tick, ticks, every), tick, every);
    } catch (error) {
      this.#wanted = null;
      this.#setPlaying(false);
      this.dispatchEvent(new Event("change"));
      this.dispatchEvent(new Event("failure"));
      this.complain(error);
      return null;
    } finally {
      this.#loading = false;
    }
  }

  /** @param {number} time */
  #moveTo(time) {
    this.time = time;
    this.reel?.windTo(Math.floor(time));
    // Where playing skips ticks, everything shows that of the frame.
    choose({ tick: this.#playing && this.reel ? this.reel.tick : Math.floor(time) });
    this.dispatchEvent(new Event("move"));
  }
}
