import type { DescMessage, MessageInitShape } from "@bufbuild/protobuf";

import { checked, isRecord } from "./checked.js";
import { NoteSchema } from "./generated/wits/notes_pb.js";
import type { Heritage, Profile, TypeDefinition } from "./generated/wits/seat_pb.js";
import { Channel, MessageSchema, type Act, type Message } from "./generated/wits/talk_pb.js";
import { ActionSchema, DecisionSchema, Progress } from "./generated/wits/turn_pb.js";
import type { Decision, Percept } from "./generated/wits/turn_pb.js";
import type { RandomStream } from "./random.js";
import { timeAt, type Time } from "./scene.js";
import { Seat } from "./seat.js";

/** A message's fields as a plain object, any of which may be left out. */
type Fields<Schema extends DescMessage> = Exclude<MessageInitShape<Schema>, { $typeName: string }>;

/** All of an action but its verb. */
export type ActionDetails = Omit<Fields<typeof ActionSchema>, "verb">;

/** Text, your own bytes, or typed content such as `{ case: "where", value: { type: "cup" } }`. */
export type Content = string | Uint8Array | Fields<typeof MessageSchema>["content"];

/** A remark, or a typed change of belief such as `{ case: "thing", value: thing }`. */
export type Change = string | NonNullable<Fields<typeof NoteSchema>["change"]>;

/** Where a note comes from: `causes`, `source`, `origin` and `messageId`. */
export type Provenance = Omit<Fields<typeof NoteSchema>, "id" | "change">;

export interface Envelope {
  /** `Act.INFORM` unless given. */
  act?: Act;
  conversation?: string;
}

/**
 * Extend this, write `step`, and pass the class to `run`. Each seat gets an instance of its own.
 * Keep all state in it, since one process may host many and results must not depend on which.
 */
export abstract class Agent<Settings = Record<string, unknown>> {
  readonly name: string;
  /** The scenario's `settings` for this agent: its own copy. */
  readonly settings: Settings;
  /** What the scenario says of this agent. It is shared, and so frozen. */
  readonly profile: Profile;
  /** The scenario's additions to common sense. Frozen too. */
  readonly types: readonly TypeDefinition[];
  /** What it brings from an earlier run, under `wits run --minds`. */
  readonly heritage: Heritage | undefined;
  readonly random: RandomStream;
  readonly #seat: Seat;

  constructor(seat: Seat) {
    if (!(seat instanceof Seat))
      throw new TypeError("an agent is made by `run`, and must pass its argument on to `super`");
    this.#seat = seat;
    this.name = seat.name;
    this.settings = JSON.parse(seat.profile.settings || "{}") as Settings;
    this.profile = seat.profile;
    this.heritage = seat.heritage;
    this.types = seat.welcome.types;
    this.random = seat.random;
  }

  /** Called when the agent is woken. To decide nothing means "carry on". */
  abstract step(percept: Percept): void | Promise<void>;

  /** Called just before the first step, as part of that turn. */
  start?(): void | Promise<void>;

  /** Called when the run has ended, or the agent has been removed from it. */
  stop?(): void | Promise<void>;

  /** For snapshots; give both this and `restore`, or neither. The SDK saves the random stream. */
  save?(): Uint8Array | Promise<Uint8Array>;

  /** Stands in for `start`, with what `save` gave. */
  restore?(saved: Uint8Array): void | Promise<void>;

  /**
   * A restarted seat with `deterministic: false` is told each past turn here, after `start` or
   * `restore`, and is not asked again. Whatever it decides meanwhile is dropped.
   */
  recall?(tick: number, percept: Percept, decision: Decision): void | Promise<void>;

  get tick(): number {
    return this.#seat.tick;
  }

  /** The scenario's `parameters`: a new copy. */
  parameters(): Record<string, unknown> {
    return JSON.parse(this.#seat.welcome.parameters || "{}") as Record<string, unknown>;
  }

  /** The run's. For randomness of its own, it has `random`. */
  seed(): bigint {
    return this.#seat.welcome.seed;
  }

  /** Without a `clock`, it is always the first midnight. */
  time(): Time {
    return timeAt(this.#seat.welcome.clock, this.tick);
  }

  /** Starts an action, which cancels the current one. The last call in a step counts. */
  act(verb: string, target: string | ActionDetails = {}): void {
    // Whatever is no object counts as the target, so that a wrong type is reported.
    const details = isRecord(target) ? target : { target };
    this.#seat.decision.action = checked(ActionSchema, { ...details, verb });
  }

  /** Speaks to all in earshot. Like the three below, it gives the id that a bounce would name. */
  say(content?: Content, envelope?: Envelope & { to?: string }): bigint {
    return this.#send(content, { ...envelope, channel: Channel.SPEECH });
  }

  mail(to: string, content?: Content, envelope?: Envelope): bigint {
    return this.#send(content, { ...envelope, channel: Channel.MAIL, to });
  }

  /** Mails every other subscriber of the topic. */
  publish(topic: string, content?: Content, envelope?: Envelope): bigint {
    return this.#send(content, { ...envelope, channel: Channel.MAIL, topic });
  }

  /** Answers a message's sender, on its channel and in its conversation. */
  reply(heard: Message, content?: Content, envelope?: Envelope): bigint {
    const { channel, conversation, sender } = heard;
    return this.#send(content, { conversation, ...envelope, channel, to: sender });
  }

  subscribe(...topics: string[]): void {
    const { subscribe } = checked(DecisionSchema, { subscribe: topics });
    this.#seat.decision.subscribe.push(...subscribe);
  }

  unsubscribe(...topics: string[]): void {
    const { unsubscribe } = checked(DecisionSchema, { unsubscribe: topics });
    this.#seat.decision.unsubscribe.push(...unsubscribe);
  }

  /** The next tick's percept will say who is present. */
  askDirectory(): void {
    this.#seat.decision.askDirectory = true;
  }

  /** Records a belief for `wits log` and `wits mind`. Gives its id, for later notes' `causes`. */
  note(change: Change, provenance?: Provenance): bigint {
    const note = checked(NoteSchema, {
      ...provenance,
      change: typeof change === "string" ? { case: "remark", value: change } : change,
    });
    this.#seat.decision.notes.push(note);
    return (note.id = ++this.#seat.notesMade);
  }

  /** For the scenario's `reported` measures. */
  report(name: string, value: number): void {
    this.note({ case: "report", value: { name, value } });
  }

  /** Also wakes the agent at this later tick. Replaces the alarm set before. */
  wakeAt(tick: number): void {
    if (!Number.isSafeInteger(tick) || tick <= this.tick)
      throw new RangeError(`wakeAt needs a whole tick after ${this.tick}, not ${tick}`);
    this.#seat.decision.wakeAt = BigInt(tick);
  }

  /** A run ends early once all its agents have finished. `finish(false)` takes it back. */
  finish(finished = true): void {
    this.#seat.decision.progress = finished ? Progress.FINISHED : Progress.WORKING;
  }

  #send(content: Content, address: Fields<typeof MessageSchema>): bigint {
    if (typeof content === "string") content = { case: "text", value: content };
    else if (content instanceof Uint8Array) content = { case: "data", value: content };
    const message = checked(MessageSchema, { ...address, content });
    this.#seat.decision.messages.push(message);
    return (message.id = ++this.#seat.messagesSent);
  }
}

export type AgentClass = new (seat: Seat) => Agent<unknown>;
