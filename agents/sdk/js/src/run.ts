// The SDK's shell: it carries frames between the broker and the host.
import { Agent, type AgentClass } from "./agent.js";
import { explanation, ProtocolError } from "./failures.js";
import { blamed, hasSaveCode, Host } from "./host.js";
import { keysFromEnvironment } from "./keys.js";
import { holdLifeline } from "./lifeline.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";

export interface RunOptions {
  /** `$WITS_BROKER` unless given. The token and the keys always come from the environment. */
  broker?: string;
  /** The seats to claim. None means all that the token opens. */
  names?: string[];
}

function required(variable: string): string {
  const value = process.env[variable];
  if (value) return value;
  throw new ProtocolError(
    `${variable} is not set; start this through \`wits run\`, or as \`wits broker\` says`,
  );
}

function die(thrown: unknown): never {
  process.stderr.write(`${explanation(thrown)}\n`);
  process.exit(1);
}

function dieOfStray(thrown: unknown): never {
  die(blamed(thrown));
}

async function serve(link: Link, host: Host): Promise<void> {
  for (let frame = await link.receive(); frame.case !== "end"; frame = await link.receive()) {
    if (frame.case === "refusal")
      console.error(`the broker refused something: ${frame.value.detail}`);
    await host.handle(frame);
  }
  await host.stop();
}

/**
 * Hosts an instance of `kind` in each of this process's seats, until the run ends. On any failure
 * it explains on stderr and exits with 1.
 */
export async function run(kind: AgentClass, options: RunOptions = {}): Promise<void> {
  if (typeof kind !== "function" || !(kind.prototype instanceof Agent))
    throw new TypeError("run needs a class that extends Agent");
  process.on("uncaughtException", dieOfStray).on("unhandledRejection", dieOfStray);
  try {
    const endpoint = options.broker ?? required("WITS_BROKER");
    const keys = keysFromEnvironment();
    // A key is tied to its seats, and needs no token.
    const token = keys ? (process.env.WITS_TOKEN ?? "") : required("WITS_TOKEN");
    holdLifeline();
    const link = new Link();
    await link.connect(endpoint, keys);
    const welcome = await link.beAdmitted({
      token,
      agents: options.names ?? [],
      snapshots: hasSaveCode(kind),
      recalls: (kind.prototype as Agent).recall !== undefined,
    });
    await serve(link, new Host(kind, welcome, new Outbox((frame) => link.send(frame))));
    link.close();
  } catch (thrown) {
    die(thrown);
  }
  process.off("uncaughtException", dieOfStray).off("unhandledRejection", dieOfStray);
}
