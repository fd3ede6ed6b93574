import { create } from "@bufbuild/protobuf";

import { Coroutines } from "./coroutines.js";
import { ProtocolError } from "./failures.js";
import type { Heritage, Profile, Revision, Seat as WireSeat } from "./generated/wits/seat_pb.js";
import type { Message } from "./generated/wits/talk_pb.js";
import { AlarmSchema, DecisionSchema, PerceptSchema } from "./generated/wits/turn_pb.js";
import type { Decision } from "./generated/wits/turn_pb.js";
import type { Welcome } from "./generated/wits/wire_pb.js";
import { Inbox } from "./inbox.js";
import { RandomStream } from "./random.js";

// A snapshot starts with three counters of 64 bits, little-endian, as the C SDK's does.
const COUNTER_BYTES = 24;

const NO_NEWS = create(PerceptSchema);

/** The latest of a scenario's `changes` to parameters or settings, if there has been one. */
export function revisionAt(revisions: Revision[], tick: number): Revision | undefined {
  return revisions.filter((revision) => revision.tick <= tick).at(-1);
}

/** What the SDK keeps for one agent. An agent only hands it to `super`. */
export class Seat {
  readonly name: string;
  readonly profile: Profile;
  readonly heritage: Heritage | undefined;
  readonly welcome: Welcome;
  readonly random: RandomStream;
  readonly coroutines = new Coroutines();
  readonly inbox = new Inbox();
  percept = NO_NEWS;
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

  /** Gives the id that the broker will stamp on it. */
  send(message: Message): bigint {
    this.decision.messages.push(message);
    return (message.id = ++this.messagesSent);
  }

  async advanceCoroutines(): Promise<void> {
    this.inbox.add(this.percept.messages, this.name);
    const until = await this.coroutines.advance();
    if (until < Infinity) this.decision.alarms.push(create(AlarmSchema, { tick: BigInt(until) }));
    if (!this.coroutines.areAlive) this.inbox.clear();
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
