// Decisions on their way to the broker. Steps end in any order, and those that end together go in
// one answer.
import type { MessageInitShape } from "@bufbuild/protobuf";

import type { ToBrokerSchema } from "./generated/wits/wire_pb.js";
import { pack, type Piece } from "./packed.js";

export type Outgoing = NonNullable<MessageInitShape<typeof ToBrokerSchema>["kind"]>;

/** Answers and snapshots are cut here, well below the size that the broker refuses. */
export const FRAME_CHUNK_BYTES = 4 << 20;

export class Outbox {
  readonly #send: (frame: Outgoing) => Promise<void>;
  #sent: Promise<void> = Promise.resolve();
  #tick = 0n;
  #decisions: Piece[] = [];
  #size = 0;

  constructor(send: (frame: Outgoing) => Promise<void>) {
    this.#send = send;
  }

  add(tick: bigint, decision: Piece): void {
    if (tick !== this.#tick) this.#flush();
    if (this.#decisions.length === 0) setImmediate(this.#flush.bind(this));
    this.#tick = tick;
    this.#decisions.push(decision);
    this.#size += decision.bytes.length;
    if (this.#size >= FRAME_CHUNK_BYTES) this.#flush();
  }

  /** After every decision so far. A socket takes one frame at a time. */
  send(frame: Outgoing): Promise<void> {
    this.#flush();
    return (this.#sent = this.#sent.then(() => this.#send(frame)));
  }

  #flush(): void {
    const decisions = this.#decisions.splice(0);
    this.#size = 0;
    if (decisions.length > 0)
      void this.send({ case: "answer", value: { tick: this.#tick, decisions: pack(decisions) } });
  }
}
