// One agent's coroutines. They run only within its turns, one after another in a fixed order, so
// the event loop has no say in the result.
import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";

interface Coroutine {
  pauses: number; // There can be several at once, as under Promise.all.
  hasEnded: boolean;
  onChange?: () => void;
}

interface Pause {
  of: Coroutine;
  until: number;
  resume: () => void;
}

const running = new AsyncLocalStorage<Coroutine>();

export class Coroutines {
  #pauses: Pause[] = [];
  readonly #failures: unknown[] = [];

  get areAlive(): boolean {
    return this.#pauses.length > 0;
  }

  begin(work: () => Promise<unknown>): void {
    const begun: Coroutine = { pauses: 0, hasEnded: false };
    const live = async (): Promise<void> => {
      try {
        await this.pause(0);
        await work();
      } catch (thrown) {
        this.#failures.push(thrown);
      }
      begun.hasEnded = true;
      begun.onChange?.();
    };
    void running.run(begun, live);
  }

  /** Until the next turn, which comes by that tick. Whoever awaits it checks for itself. */
  pause(until = Infinity): Promise<void> {
    const of = running.getStore();
    if (!of) throw new Error("a step cannot wait for a later tick; do that in `main` or `begin`");
    of.pauses++;
    of.onChange?.();
    return new Promise((resume) => this.#pauses.push({ of, until, resume }));
  }

  /** Runs each as far as it can go now. Gives the first tick that any is waiting for. */
  async advance(): Promise<number> {
    for (let due = this.#pauses.splice(0); due.length > 0; ) {
      for (const pause of due) await this.#resume(pause);
      due = this.#pauses.filter(({ until }) => until === 0); // They began meanwhile.
      this.#pauses = this.#pauses.filter(({ until }) => until > 0);
    }
    return this.#pauses.reduce((first, { until }) => Math.min(first, until), Infinity);
  }

  // A coroutine that awaits something else, such as a file, holds the turn until it pauses again.
  async #resume({ of, resume }: Pause): Promise<void> {
    of.pauses--;
    resume();
    await setImmediate();
    while (of.pauses === 0 && !of.hasEnded) {
      await new Promise<void>((changed) => (of.onChange = changed));
      await setImmediate();
    }
    if (this.#failures.length > 0) throw this.#failures[0];
  }
}
