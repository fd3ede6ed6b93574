// Keeps a part of the page up to date without flooding the source.

/**
 * Gives a function that asks for `job` to be done. One job runs at a time, and any number of
 * requests meanwhile make one more. A request that is not urgent waits for a rest, which grows with
 * what the job costs, so that a page left playing takes little from a live run.
 * @param {() => Promise<void>} job
 * @param {number} leastRestMs
 */
export function refresher(job, leastRestMs) {
  let running = false;
  let pending = false;
  let hurried = false;
  let restUntil = 0;
  let timer = 0;

  async function run() {
    running = true;
    pending = hurried = false;
    const start = performance.now();
    try {
      await job();
    } finally {
      const end = performance.now();
      restUntil = end + Math.max(leastRestMs, 2 * (end - start));
      running = false;
      if (pending) request(hurried);
    }
  }

  /** @param {boolean} urgent */
  function request(urgent) {
    pending = true;
    hurried ||= urgent;
    if (running) return;
    clearTimeout(timer);
    timer = setTimeout(run, hurried ? 0 : restUntil - performance.now());
  }

  return request;
}
