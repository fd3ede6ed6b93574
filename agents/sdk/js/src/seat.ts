import { create } from "@bufbuild/protobuf";

import { ProtocolError } from "./failures.js";
import type { Heritage, Profile, Seat as WireSeat } from "./generated/wits/seat_pb.js";
import { DecisionSchema, type Decision } from "./generated/wits/turn_pb.js";
import type { Welcome } from "./generated/wits/wire_pb.js";
import { RandomStream } from "./random.js";

// A snapshot starts with three counters of 64 bits, little-endian, as the C SDK's does.
const COUNTER_BYTES = 24;

/** What the SDK keeps for one agent. An agent only hands it to `super`. */
export class Seat {
  readonly name: string;
  readonly profile: Profile;
  readonly heritage: Heritage | undefined;
  readonly welcome: Welcome;
  readonly random: RandomStream;
  tick = 0;
  messagesSent = 0n;
  notesMade = 0n;
  #isDeciding = false;
  #decision: Decision | undefined;

  constructor(given: WireSeat, welcome: Welcome, profiles: readonly Profile[]) {
    const profile = profiles[given.profile];
    if (!profile) throw new ProtocolError(`the broker sent no profile for ${given.name}`);
    this.name = given.name;
    this.profile = profile;
    this.heritage = given.heritage;
    this.welcome = welcome;
    this.random = new RandomStream(given.randomState);
  }

  get decision(): Decision {
    if (!this.#isDeciding)
      throw new Error("an agent can decide only during its step; is an `await` missing?");
    return (this.#decision ??= create(DecisionSchema));
  }

  openDecision(): void {
    this.#isDeciding = true;
  }

  /** Gives undefined if nothing was decided. */
  closeDecision(): Decision | undefined {
    const decision = this.#decision;
    this.#isDeciding = false;
    this.#decision = undefined;
    return decision;
  }

  /** Only the past decision counts: it already holds what `start` said and noted. */
  async recalling(past: Decision, work: () => Promise<void>): Promise<void> {
    const sent = this.messagesSent + BigInt(past.messages.length);
    const made = past.notes.reduce((most, { id }) => (id > most ? id : most), this.notesMade);
    this.openDecision();
    await work();
    this.closeDecision();
    this.messagesSent = sent;
    this.notesMade = made;
  }

  snapshotWith(own: Uint8Array): Uint8Array {
    const counters = Buffer.alloc(COUNTER_BYTES);
    counters.writeBigUInt64LE(this.random.state, 0);
    counters.writeBigUInt64LE(this.messagesSent, 8);
    counters.writeBigUInt64LE(this.notesMade, 16);
    return Buffer.concat([counters, own]);
  }

  /** Takes the counters back, and gives the agent's own bytes. */
  restoreFrom(snapshot: Uint8Array): Uint8Array {
    if (snapshot.length < COUNTER_BYTES) throw new ProtocolError("its snapshot is cut short");
    const counters = new DataView(snapshot.buffer, snapshot.byteOffset, COUNTER_BYTES);
    this.random.state = counters.getBigUint64(0, true);
    this.messagesSent = counters.getBigUint64(8, true);
    this.notesMade = counters.getBigUint64(16, true);
    return new Uint8Array(snapshot.subarray(COUNTER_BYTES));
  }
}
