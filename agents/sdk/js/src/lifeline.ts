// Ends this process when the launcher dies, which closes the pipe $WITS_LIFELINE.
import { constants, fstatSync, openSync } from "node:fs";
import { Worker } from "node:worker_threads";

// It runs in a thread of its own, so that even an agent stuck in a loop ends. There `process.exit`
// would end only the thread. It is text so that a bundler has no second file to find.
const WATCHER = `
  const { Socket } = require("node:net");
  const { workerData } = require("node:worker_threads");
  new Socket({ fd: workerData, writable: false })
    .on("end", () => process.kill(process.pid, "SIGKILL"))
    .resume();
`;

// Node makes what it watches non-blocking. Every process of a run shares the inherited descriptor's
// mode, and the others block on it, so this one opens the pipe afresh.
function reopened(descriptor: number): number | undefined {
  try {
    if (!fstatSync(descriptor).isFIFO()) return undefined;
    return openSync(`/proc/self/fd/${descriptor}`, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
}

/** Does nothing if there is none, or a wrapper closed it. The link still sees a broker go. */
export function holdLifeline(): void {
  const inherited = process.env.WITS_LIFELINE;
  const descriptor = inherited ? reopened(Number(inherited)) : undefined;
  if (descriptor === undefined) return;
  // An empty environment and execArgv keep the user's loaders and debugger out of the thread.
  new Worker(WATCHER, { eval: true, workerData: descriptor, env: {}, execArgv: [] }).unref();
}
