// The SDK's core: the agents of one process. Frames go in and frames come out; it has no socket.
import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";
import { types } from "node:util";

import { fromBinary, toBinary } from "@bufbuild/protobuf";

import type { Agent, AgentClass } from "./agent.js";
import { AgentFailure, ProtocolError } from "./failures.js";
import type { Profile } from "./generated/wits/seat_pb.js";
import { DecisionSchema, PerceptSchema } from "./generated/wits/turn_pb.js";
import type { Decision, Percept } from "./generated/wits/turn_pb.js";
import type * as wire from "./generated/wits/wire_pb.js";
import { FRAME_CHUNK_BYTES, type Outbox, type Outgoing } from "./outbox.js";
import { pack, unpack, type Piece } from "./packed.js";
import { revisionAt, Seat } from "./seat.js";

// Each answer starts the deadline afresh for the agents that are left.
const LONGEST_HOLD_MS = 20;
const NOTHING = new Uint8Array();

// Follows an agent's code into the timers and promises that it leaves behind.
const runningSeat = new AsyncLocalStorage<Seat>();

/** Names the agent whose code is running, if any, as the one that threw this. */
export function blamed(thrown: unknown): unknown {
  const seat = runningSeat.getStore();
  return seat ? new AgentFailure(seat.name, seat.tick, thrown) : thrown;
}

function asAgent<Result>(seat: Seat, work: () => Result | Promise<Result>): Promise<Result> {
  return runningSeat.run(seat, async () => {
    try {
      return await work();
    } catch (thrown) {
      throw blamed(thrown);
    }
  });
}

function freeze(value: unknown): void {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}

function perceptFor(seat: Seat, bytes: Uint8Array): Percept {
  try {
    return fromBinary(PerceptSchema, bytes);
  } catch {
    throw new ProtocolError(`the world sent ${seat.name} a percept that is malformed`);
  }
}

function pastDecisionOf(seat: Seat, bytes: Uint8Array): Decision {
  try {
    return fromBinary(DecisionSchema, bytes);
  } catch {
    throw new ProtocolError(`the broker sent ${seat.name} a past that is malformed`);
  }
}

export function hasSaveCode(kind: AgentClass): boolean {
  const methods = kind.prototype as Agent;
  return methods.save !== undefined && methods.restore !== undefined;
}

function hasMain(agent: Agent<unknown>): boolean {
  return types.isAsyncFunction(Reflect.get(agent, "main"));
}

export class Host {
  readonly #kind: AgentClass;
  readonly #welcome: wire.Welcome;
  readonly #profiles: Profile[] = [];
  readonly #seats = new Map<number, Seat>();
  readonly #started = new Map<Seat, Agent<unknown>>();
  readonly #beforeMain = new Set<Seat>();
  readonly #thinking = new Map<Seat, Promise<void>>();
  readonly #outbox: Outbox;

  constructor(kind: AgentClass, welcome: wire.Welcome, outbox: Outbox) {
    this.#outbox = outbox;
    this.#kind = kind;
    this.#welcome = welcome;
    this.#addSeats(welcome);
  }

  /** Handles turns, casts, snapshots and the past, and ignores any other frame. */
  async handle(frame: wire.FromBroker["kind"]): Promise<void> {
    if (frame.case === "turn") await this.#takeTurn(frame.value);
    else if (frame.case === "cast") await this.#changeCast(frame.value);
    else if (frame.case === "snapshotRequest")
      for await (const part of this.#snapshot(frame.value.tick)) await this.#outbox.send(part);
    else if (frame.case === "restore") await this.#restore(frame.value);
    else if (frame.case === "past") for (const turn of frame.value.turns) await this.#recall(turn);
  }

  // One agent's failure must not cost the others their results.
  async stop(): Promise<void> {
    const failures: unknown[] = [];
    for (const [seat, agent] of this.#started)
      await asAgent(seat, () => agent.stop?.()).catch((error: unknown) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  }

  #addSeats(given: wire.Welcome | wire.Cast): void {
    // One agent's change to a profile would reach only those that happen to share its process.
    freeze(given);
    for (const profile of given.profiles) this.#profiles.push(profile);
    for (const seat of given.seats)
      this.#seats.set(seat.agent, new Seat(seat, this.#welcome, this.#profiles));
  }

  async #changeCast(cast: wire.Cast): Promise<void> {
    for (const number of cast.removed) {
      const seat = this.#seatAt(number);
      const agent = this.#started.get(seat);
      this.#seats.delete(number);
      this.#started.delete(seat);
      this.#beforeMain.delete(seat);
      this.#thinking.delete(seat);
      await asAgent(seat, () => agent?.stop?.());
    }
    this.#addSeats(cast);
  }

  #seatAt(number: number, tick?: bigint): Seat {
    const seat = this.#seats.get(number);
    if (!seat)
      throw new ProtocolError(`the broker named agent number ${number}, which is not here`);
    const before = revisionAt(seat.profile.revisions, seat.tick);
    seat.tick = Number(tick ?? seat.tick);
    const revision = revisionAt(seat.profile.revisions, seat.tick);
    if (revision && revision !== before)
      Object.assign(this.#started.get(seat) ?? {}, { settings: JSON.parse(revision.json) as unknown });
    return seat;
  }

  // It does not wait for a step that awaits, so the agents of a process think side by side.
  async #takeTurn({ tick, percepts }: wire.Turn): Promise<void> {
    let beganAt = performance.now();
    for (const { agent, bytes } of unpack(percepts)) {
      const seat = this.#seatAt(agent, tick);
      const percept = perceptFor(seat, bytes);
      const decided = asAgent(seat, () => this.#step(seat, percept)).then((decision) => {
        if (this.#thinking.delete(seat)) this.#outbox.add(tick, { agent, bytes: decision });
      });
      this.#thinking.set(seat, decided);
      await Promise.resolve(); // A first step comes after `start`, and must not pile up.
      if (performance.now() - beganAt < LONGEST_HOLD_MS) continue;
      await setImmediate();
      await setImmediate(); // The outbox's own comes in between.
      beganAt = performance.now();
    }
  }

  async #start(seat: Seat): Promise<Agent<unknown>> {
    const agent = new this.#kind(seat);
    if (hasMain(agent)) this.#beforeMain.add(seat);
    else if (!agent.step) throw new TypeError("an agent needs a `step`, or an `async main`");
    this.#started.set(seat, agent);
    await agent.start?.();
    return agent;
  }

  async #step(seat: Seat, percept: Percept): Promise<Uint8Array> {
    seat.percept = percept;
    seat.openDecision();
    const agent = this.#started.get(seat) ?? (await this.#start(seat));
    await agent.step?.(percept);
    if (this.#beforeMain.delete(seat))
      seat.coroutines.begin(async () => {
        await agent.main?.();
        agent.finish();
      });
    if (seat.coroutines.areAlive) await seat.advanceCoroutines();
    const decision = seat.closeDecision();
    return decision ? toBinary(DecisionSchema, decision) : NOTHING;
  }

  async #recall({ tick, percepts, decisions }: wire.PastTurn): Promise<void> {
    if (String(percepts?.agents ?? []) !== String(decisions?.agents ?? []))
      throw new ProtocolError("the broker sent a past whose percepts and decisions disagree");
    const decided = unpack(decisions);
    for (const [index, seen] of unpack(percepts).entries()) {
      const seat = this.#seatAt(seen.agent, tick);
      const percept = perceptFor(seat, seen.bytes);
      const decision = pastDecisionOf(seat, decided[index]?.bytes ?? NOTHING);
      const tell = async (): Promise<void> => {
        const agent = this.#started.get(seat) ?? (await this.#start(seat));
        await agent.recall?.(seat.tick, percept, decision);
      };
      await asAgent(seat, () => seat.recalling(decision, tell));
    }
  }

  // A state that does not fit goes on in the next frame, under the same number.
  async *#snapshot(tick: bigint): AsyncGenerator<Outgoing> {
    await Promise.all(this.#thinking.values());
    // A coroutine cannot be saved. It comes back by living through its past.
    const isWaiting = (seat: Seat): boolean =>
      seat.coroutines.areAlive || this.#beforeMain.has(seat);
    const unsupported = !hasSaveCode(this.#kind) || [...this.#seats.values()].some(isWaiting);
    let pieces: Piece[] = [];
    let room = FRAME_CHUNK_BYTES;
    for (const [number, seat] of [...this.#seats].sort(([one], [other]) => one - other)) {
      const agent = this.#started.get(seat);
      if (!agent || unsupported) continue;
      this.#seatAt(number, tick);
      let rest = await asAgent(seat, async () => {
        const own = await agent.save?.();
        if (!(own instanceof Uint8Array)) throw new TypeError("save must give a Uint8Array");
        return seat.snapshotWith(own);
      });
      while (rest.length > 0) {
        if (room === 0) {
          yield { case: "snapshot", value: { tick, states: pack(pieces), more: true } };
          pieces = [];
          room = FRAME_CHUNK_BYTES;
        }
        const bytes = rest.subarray(0, room);
        pieces.push({ agent: number, bytes });
        rest = rest.subarray(bytes.length);
        room -= bytes.length;
      }
    }
    yield { case: "snapshot", value: { tick, unsupported, states: pack(pieces) } };
  }

  async #restore({ tick, states }: wire.Snapshot): Promise<void> {
    if (!hasSaveCode(this.#kind))
      throw new ProtocolError("this agent cannot restore the snapshot that the broker sent");
    for (const piece of unpack(states)) {
      const seat = this.#seatAt(piece.agent, tick);
      await asAgent(seat, async () => {
        await this.#started.get(seat)?.stop?.();
        // Whatever a constructor decides was sent before the snapshot, and is dropped now.
        seat.openDecision();
        const agent = new this.#kind(seat);
        seat.closeDecision();
        this.#started.set(seat, agent);
        const own = seat.restoreFrom(piece.bytes);
        await agent.restore?.(own);
      });
    }
  }
}
