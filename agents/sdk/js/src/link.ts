// The connection to the broker.
import { lookup } from "node:dns/promises";
import { setTimeout as sleep } from "node:timers/promises";

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { Dealer } from "zeromq";

import { ProtocolError } from "./failures.js";
import { FromBrokerSchema, Protocol, ToBrokerSchema } from "./generated/wits/wire_pb.js";
import type { FromBroker, Hello, Welcome } from "./generated/wits/wire_pb.js";
import { shakeHands } from "./handshake.js";
import type { Outgoing } from "./outbox.js";
import type { Keys } from "./keys.js";

const CONNECT_SECONDS = 30;
const CHECK_INTERVAL_MS = 200;
const LINGER_MS = 200;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

type Incoming = FromBroker["kind"];

function patienceSeconds(): number {
  const given = process.env.WITS_CONNECT_SECONDS;
  const seconds = given ? Number(given) : CONNECT_SECONDS;
  if (seconds > 0) return seconds;
  throw new ProtocolError("WITS_CONNECT_SECONDS must be a number above 0");
}

// With IPv6 on, ZeroMQ would take a name's IPv6 address, and miss a broker on its IPv4 one.
async function needsIpv6(endpoint: string): Promise<boolean> {
  const host = /^tcp:\/\/(.+):/.exec(endpoint)?.[1];
  if (host === undefined) return false;
  const found = await lookup(host, { family: 4 }).catch(() => undefined);
  return found?.family !== 4;
}

export class Link {
  readonly #socket = new Dealer({ linger: LINGER_MS, receiveTimeout: CHECK_INTERVAL_MS });
  // Tests of determinism ask for each send to be delayed by up to this.
  readonly #jitterMs = Number(process.env.WITS_JITTER_US ?? 0) / 1000;
  readonly #patienceSeconds = patienceSeconds();
  #hasBrokerGone = false;

  async connect(endpoint: string, keys: Keys | undefined): Promise<void> {
    Object.assign(this.#socket, keys, {
      ipv6: await needsIpv6(endpoint),
      // The kernel then breaks the connection if the broker's host falls silent.
      tcpKeepalive: 1,
      tcpKeepaliveIdle: 1,
      tcpKeepaliveInterval: 1,
      tcpMaxRetransmitTimeout: Math.round(
        Math.min(Math.max(this.#patienceSeconds, 1) * 1000, LONGEST_TIMEOUT_MS),
      ),
    });
    await shakeHands(this.#socket, endpoint, keys !== undefined, this.#patienceSeconds);
    this.#socket.events.on("disconnect", () => (this.#hasBrokerGone = true));
  }

  async beAdmitted(
    offer: Pick<Hello, "token" | "agents" | "snapshots" | "recalls">,
  ): Promise<Welcome> {
    const hello = { ...offer, protocol: Protocol.VERSION, answersEarly: true, births: true, concurrent: true };
    await this.send({ case: "hello", value: hello });
    const giveUpAt = performance.now() + this.#patienceSeconds * 1000;
    let reply = await this.receive(giveUpAt);
    while (reply.case === undefined) reply = await this.receive(giveUpAt);
    if (reply.case === "refusal")
      throw new ProtocolError(`the broker refused us: ${reply.value.detail}`);
    if (reply.case !== "welcome") throw new ProtocolError("the broker sent no welcome");
    return reply.value;
  }

  async send(kind: Outgoing): Promise<void> {
    if (this.#jitterMs > 0) await sleep(Math.random() * this.#jitterMs);
    await this.#socket.send(toBinary(ToBrokerSchema, create(ToBrokerSchema, { kind })));
  }

  async receive(giveUpAt = Infinity): Promise<Incoming> {
    for (;;) {
      // Read first: a broker that said End and then left has not died.
      const hadGone = this.#hasBrokerGone;
      const bytes = await this.#nextBytes();
      if (bytes) return decoded(bytes);
      if (hadGone) throw new ProtocolError("the broker has gone");
      if (performance.now() > giveUpAt)
        throw new ProtocolError(
          `the broker took the connection but sent no welcome within ${this.#patienceSeconds} s; ` +
            "check that the address is that of a run, and that the run is not stopped",
        );
    }
  }

  close(): void {
    this.#socket.close();
  }

  async #nextBytes(): Promise<Uint8Array | undefined> {
    try {
      const [frame] = await this.#socket.receive();
      // A plain copy, so that the bytes in a message are no Buffer and outlive ZeroMQ's.
      return frame && new Uint8Array(frame);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "EAGAIN" || code === "EINTR") return undefined;
      throw new ProtocolError(`cannot receive from the broker: ${message}`);
    }
  }
}

function decoded(bytes: Uint8Array): Incoming {
  try {
    return fromBinary(FromBrokerSchema, bytes).kind;
  } catch {
    throw new ProtocolError("the broker sent a frame that is not Wits's protocol");
  }
}
