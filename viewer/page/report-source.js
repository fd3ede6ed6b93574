// A run as `wits report` writes it into the page. The report holds the server's own answers, so this
// only looks them up. It refuses any question whose answer is not there whole.
import { own } from "./collections.js";

/**
 * @template T
 * @param {T | undefined | false} answer
 * @returns {T}
 */
function kept(answer) {
  if (!answer) throw new Error("This report leaves that out. `wits view` on the run has it.");
  return answer;
}

/** @type {(kind: string, query: EntryQuery) => boolean} */
function isWanted(kind, { kinds, but = [] }) {
  return !but.includes(kind) && (kinds ? kinds.includes(kind) : kind !== "note");
}

/** @type {(entry: Entry, agent: string) => boolean} */
function concerns(entry, agent) {
  const audience = entry.heard_by ?? entry.recipients ?? [];
  return [entry.agent, entry.other, entry.object].includes(agent) || audience.includes(agent);
}

/** @type {(report: ReportData, tick: number) => string[]} */
function kindsLacking({ cuts }, tick) {
  return Object.keys(cuts.entries).filter((kind) => cuts.entries[kind] <= tick);
}

/** @type {(report: ReportData, query: EntryQuery) => {entries: Entry[], more: boolean}} */
function entriesFor(report, query) {
  const { agent, from = 0, to, after = Infinity, limit } = query;
  kept(!kindsLacking(report, to).some((kind) => isWanted(kind, query)));
  const all = report.entries.filter(
    (entry) =>
      entry.tick >= from &&
      entry.tick <= to &&
      entry.n < after &&
      isWanted(entry.kind, query) &&
      (!agent || concerns(entry, agent)),
  );
  return { entries: all.slice(-limit).reverse(), more: all.length > limit };
}

/** @type {(report: ReportData, agent: string, tick: number) => Mind} */
function mindAt(report, agent, tick) {
  const isCut = tick >= (own(report.cuts.minds, agent) ?? Infinity);
  const mind = Object.create(null);
  for (const step of kept(!isCut && own(report.minds, agent))) {
    if (step.tick > tick) break;
    for (const [section, values] of Object.entries(step.changes)) {
      mind[section] ??= Object.create(null);
      for (const [key, value] of Object.entries(values)) {
        if (value === null) delete mind[section][key];
        else mind[section][key] = value;
      }
    }
  }
  return mind;
}

/** @type {(report: ReportData, question: Question) => Answer} */
function answerTo(report, question) {
  const found = "entry" in question ? kept(own(report.why_entries, question.entry)) : question;
  return "note" in found ? kept(own(own(report.why, found.agent), found.note)) : found;
}

/**
 * @param {ReportData} report
 * @returns {Source}
 */
export function reportSource(report) {
  const numbers = new Map(report.run.agents.map((name, number) => [name, number]));
  const speech = report.entries
    .filter(({ kind }) => kind === "say")
    .map((entry) => ({ ...entry, agent: numbers.get(entry.agent ?? "") ?? -1 }));
  return {
    status: async () => ({ ...report.status, reading: false, live: null }),
    run: async () => report.run,
    scene: async () => ({ frames: report.scene.frames, speech }),
    mind: async (agent, tick) => mindAt(report, agent, tick),
    entries: async (query) => entriesFor(report, query),
    concepts: async (agent, tick) => kept(own(own(report.concepts_formed, agent), tick)),
    moments: async () => report.moments,
    measures: async () => report.measures,
    pieces: async () => report.spread,
    async knowers({ kind, name, knowers: count }) {
      const piece = report.spread.pieces.find((each) => each.kind === kind && each.name === name);
      const knowers = kept(piece?.knowings);
      return { knowers, more: knowers.length < count };
    },
    why: async (question) => answerTo(report, question),
    control: () => Promise.reject(new Error("A report has no run to control.")),
    kindsLacking: (tick) => kindsLacking(report, tick),
    leftOut: report.left_out,
  };
}
