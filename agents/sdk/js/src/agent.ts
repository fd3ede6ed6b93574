import { checked, isRecord, type Fields } from "./checked.js";
import { NoteSchema } from "./generated/wits/notes_pb.js";
import type { Heritage, Profile, TypeDefinition } from "./generated/wits/seat_pb.js";
import { Channel, type Act, type Message } from "./generated/wits/talk_pb.js";
import { ActionSchema, AlarmSchema, DecisionSchema, Progress } from "./generated/wits/turn_pb.js";
import type { Decision, Outcome, Percept } from "./generated/wits/turn_pb.js";
import type { RandomStream } from "./random.js";
import { timeAt, type Time } from "./scene.js";
import { revisionAt, Seat } from "./seat.js";
import { compose, SERVICE_TOPIC, type Address, type Content, type Envelope } from "./talk.js";
import * as waiting from "./waiting.js";

/** All of an action but its verb. */
export type ActionDetails = Omit<Fields<typeof ActionSchema>, "verb">;

/** A remark, or a typed change of belief such as `{ case: "thing", value: thing }`. */
export type Change = string | NonNullable<Fields<typeof NoteSchema>["change"]>;

/** Where a note comes from: `causes`, `source`, `origin` and `messageId`. */
export type Provenance = Omit<Fields<typeof NoteSchema>, "id" | "change">;

/**
 * Extend this, write `step` or `main`, and pass the class to `run`. Each seat gets an instance.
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
    const revised = revisionAt(seat.profile.revisions, seat.tick)?.json;
    this.settings = JSON.parse(revised ?? (seat.profile.settings || "{}")) as Settings;
    this.profile = seat.profile;
    this.heritage = seat.heritage;
    this.types = seat.welcome.types;
    this.random = seat.random;
  }

  /** Called when the agent is woken. To decide nothing means "carry on". */
  step?(percept: Percept): void | Promise<void>;

  /** A coroutine that begins after the first step. When it returns, the agent has finished. */
  main?(): Promise<void>;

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
    const { parameters, revisions } = this.#seat.welcome;
    const text = revisionAt(revisions, this.tick)?.json ?? parameters;
    return JSON.parse(text || "{}") as Record<string, unknown>;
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

  /** Mails all who offer the service. */
  mailService(service: string, content?: Content, envelope?: Envelope): bigint {
    const topic = SERVICE_TOPIC + service;
    return this.#send(content, { ...envelope, channel: Channel.MAIL, topic });
  }

  /** Others can then look it up, and it gets the mail for that service. */
  offer(service: string): void {
    this.subscribe(SERVICE_TOPIC + service);
  }

  withdraw(service: string): void {
    this.unsubscribe(SERVICE_TOPIC + service);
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

  /** To a language model, against the scenario's budget of `calls`. */
  countCalls(calls = 1): void {
    this.#seat.decision.calls += checked(DecisionSchema, { calls }).calls;
  }

  /** Also wakes the agent at this later tick. Replaces the alarm set before. */
  wakeAt(tick: number): void {
    if (!Number.isSafeInteger(tick) || tick <= this.tick)
      throw new RangeError(`wakeAt needs a whole tick after ${this.tick}, not ${tick}`);
    this.#seat.decision.wakeAt = BigInt(tick);
  }

  /** One of several, for the percept's `alarms`. It replaces any of the same name. */
  setAlarm(name: string, tick: number): void {
    if (!name || !(tick > this.tick))
      throw new RangeError(`an alarm needs a name, and a tick after ${this.tick}`);
    this.#seat.decision.alarms.push(checked(AlarmSchema, { name, tick: BigInt(tick) }));
  }

  cancelAlarm(name: string): void {
    this.#seat.decision.alarms.push(checked(AlarmSchema, { name }));
  }

  /** A run ends early once all its agents have finished. `finish(false)` takes it back. */
  finish(finished = true): void {
    this.#seat.decision.progress = finished ? Progress.FINISHED : Progress.WORKING;
  }

  // What its coroutines can await. `within` counts ticks, and Infinity is no limit.

  /** Runs another beside them, from this turn on. */
  begin(coroutine: () => Promise<unknown>): void {
    if (typeof coroutine !== "function")
      throw new TypeError("`begin` takes a function, as in begin(() => this.haggle())");
    this.#seat.coroutines.begin(coroutine);
  }

  /** The latest. */
  lastPercept(): Percept {
    return this.#seat.percept;
  }

  sleep(ticks: number): Promise<void> {
    return waiting.sleep(this.#seat, ticks);
  }

  /** Acts, and waits until the agent's action has ended. */
  do(verb: string, target?: string | ActionDetails): Promise<Outcome> {
    this.act(verb, target);
    return waiting.next(this.#seat, ({ outcome }) => outcome);
  }

  /** The oldest such message that no coroutine has taken, or undefined if none comes in time. */
  receive(
    wanted: { act?: Act; sender?: string; conversation?: string; within?: number } = {},
  ): Promise<Message | undefined> {
    const until = waiting.deadline(this.#seat, wanted.within ?? Infinity);
    const isWanted = ({ act, sender }: Message): boolean =>
      act === (wanted.act ?? act) && sender === (wanted.sender ?? sender);
    return waiting.receive(this.#seat, wanted.conversation ?? "", until, isWanted);
  }

  /** Opens a conversation, and gives the first reply; undefined if it is late, or on a bounce. */
  ask(
    to: string,
    content?: Content,
    how: { act?: Act; within?: number; aloud?: boolean } = {},
  ): Promise<Message | undefined> {
    return waiting.ask(this.#seat, to, content, how);
  }

  /** Mails a `cfp` to those agents, or else to all who offer the service. Gives the proposals. */
  callForBids(
    content: Content,
    how: { service?: string; to?: string[]; within?: number },
  ): Promise<Message[]> {
    return waiting.callForBids(this.#seat, content, how);
  }

  /** Accepts one bid and rejects the others. Gives the winner's `inform` or `failure`. */
  award(
    winner: Message,
    bids: Message[] = [],
    { within = Infinity } = {},
  ): Promise<Message | undefined> {
    return waiting.award(this.#seat, winner, bids, within);
  }

  /** Who offers it, by name. */
  async lookUp(service: string): Promise<string[]> {
    this.#seat.decision.lookUp.push(...checked(DecisionSchema, { lookUp: [service] }).lookUp);
    const { services } = await waiting.next(this.#seat, ({ directory }) => directory);
    return services.find(({ name }) => name === service)?.agents ?? [];
  }

  #send(content: Content, address: Address): bigint {
    return this.#seat.send(compose(content, address));
  }
}

export type AgentClass = new (seat: Seat) => Agent<unknown>;
