// Attributes and the time of day, as plain values.
import type { Clock, Figure, Thing } from "./generated/wits/scene_pb.js";

const MINUTE_MS = 60_000n;

/** Those of a thing, of another agent, or of a percept's `own` or `here`. */
export function attributes(seen: Thing | Figure): Record<string, string | number> {
  return Object.fromEntries(
    seen.attributes.map(({ name, value }) => {
      const held = value?.value.value ?? "";
      return [name, typeof held === "bigint" ? Number(held) : held];
    }),
  );
}

export interface Time {
  /** From 1. */
  day: number;
  hour: number;
  minute: number;
}

export function timeAt(clock: Clock | undefined, tick: number): Time {
  const minutes = clock ? Number((clock.startsMs + BigInt(tick) * clock.tickMs) / MINUTE_MS) : 0;
  const hours = Math.floor(minutes / 60);
  return { day: Math.floor(hours / 24) + 1, hour: hours % 24, minute: minutes % 60 };
}
