// ZeroMQ retries or gives up on a connection in silence. This finds out which, and why.
import type { Dealer } from "zeromq";

import { ProtocolError } from "./failures.js";
import { BROKER_KEY, KEY_FILE } from "./keys.js";

// One may be the network's doing, and ZeroMQ tries again.
const MOST_BROKEN_HANDSHAKES = 3;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Connects, and settles once the broker has accepted the connection or clearly will not. */
export function shakeHands(
  socket: Dealer,
  endpoint: string,
  hasKey: boolean,
  seconds: number,
): Promise<void> {
  const cause = hasKey
    ? `probably ${BROKER_KEY} is not its public key, or it uses no keys`
    : `it probably wants a key, so set ${KEY_FILE} and ${BROKER_KEY}`;
  const brokenOff = `the broker at ${endpoint} broke off the handshake; ${cause}`;
  const unlisted =
    `the broker at ${endpoint} does not allow our key; ` +
    `have the public key of ${KEY_FILE} added to its list`;
  const silence =
    `no broker answered at ${endpoint} within ${seconds} s; check the address, ` +
    "that the run has started, and that no firewall is in the way";

  return new Promise((resolve, reject) => {
    const settle = (fault?: string): void => {
      clearTimeout(timer);
      if (fault) reject(new ProtocolError(fault));
      else resolve();
    };
    const timer = setTimeout(settle, Math.min(seconds * 1000, LONGEST_TIMER_MS), silence);
    let broken = 0;
    socket.events.on("handshake", () => {
      settle();
    });
    socket.events.on("handshake:error:auth", () => {
      settle(hasKey ? unlisted : brokenOff);
    });
    socket.events.on("handshake:error:protocol", () => {
      settle(brokenOff);
    });
    socket.events.on("disconnect", () => {
      if (++broken === MOST_BROKEN_HANDSHAKES) settle(brokenOff);
    });
    try {
      socket.connect(endpoint);
    } catch (error) {
      const { message } = error as Error;
      settle(`cannot connect to ${endpoint}: ${message}; use the address that the broker printed`);
    }
  });
}
