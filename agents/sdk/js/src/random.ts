// SplitMix64, as docs/protocol.md specifies it, so that every language draws the same numbers.

const RANGE = 1n << 64n;

const wrapped = (value: bigint): bigint => BigInt.asUintN(64, value);

/** An agent's own stream: the only randomness that keeps a run repeatable. */
export class RandomStream {
  constructor(public state: bigint) {}

  /** The next 64 bits. */
  next(): bigint {
    let z = (this.state = wrapped(this.state + 0x9e3779b97f4a7c15n));
    z = wrapped((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = wrapped((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    return z ^ (z >> 31n);
  }

  /** A whole number from 0 up to, and without, `bound`. As in C, 0 gives 0 and draws nothing. */
  below(bound: number): number {
    if (!Number.isSafeInteger(bound) || bound < 0)
      throw new RangeError(`the bound must be a whole number from 0 to 2^53 - 1, not ${bound}`);
    if (bound === 0) return 0;
    const uneven = RANGE % BigInt(bound); // These draws would favour small results.
    let draw = this.next();
    while (draw < uneven) draw = this.next();
    return Number(draw % BigInt(bound));
  }

  /** A number from 0 up to, and without, 1. */
  fraction(): number {
    return Number(this.next() >> 11n) / 2 ** 53;
  }

  /** The item at `below(items.length)`. */
  choice<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("there is nothing to choose from");
    return items[this.below(items.length)] as Item;
  }
}
