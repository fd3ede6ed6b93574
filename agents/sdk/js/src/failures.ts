import { inspect } from "node:util";

/** Trouble with the broker or the environment. Its message says all, so no stack is shown. */
export class ProtocolError extends Error {}

/** Something that an agent's own code threw. */
export class AgentFailure extends Error {
  constructor(name: string, tick: number, thrown: unknown) {
    // The launcher looks for this first line in the log.
    super(`${name} failed at tick ${tick}:\n${inspect(thrown)}`);
  }
}

export function explanation(thrown: unknown): string {
  const isOurs = thrown instanceof ProtocolError || thrown instanceof AgentFailure;
  return isOurs ? thrown.message : inspect(thrown);
}
