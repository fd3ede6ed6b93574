// A run as `wits report` writes it into the page. It answers as the server would.
import { own } from "./collections.js";
import { applyRows } from "./reel.js";

const SPEECH_BEFORE_TICKS = 10;
const LEFT_OUT = "This report leaves that out. `wits view` on the run has everything.";

/**
 * @param {Entry} entry
 * @param {EntryQuery} query
 */
function matches(entry, { agent, kinds, from = 0, to }) {
  if (entry.tick < from || entry.tick > to) return false;
  if (kinds ? !kinds.includes(entry.kind) : entry.kind === "note") return false;
  if (!agent || entry.agent === agent || entry.other === agent) return true;
  return (entry.heard_by ?? entry.recipients ?? []).includes(agent);
}

/**
 * @param {ReportData} report
 * @param {number} tick
 * @param {number} count
 * @returns {Scene}
 */
function sceneAt({ scene, entries, run }, tick, count) {
  const first = scene.frames.findLastIndex((frame) => frame.tick <= tick);
  const agents = new Map();
  const objects = new Map();
  for (const frame of scene.frames.slice(0, first + 1)) {
    applyRows(agents, frame.agents);
    applyRows(objects, frame.objects);
  }
  const whole = {
    tick: scene.frames[first]?.tick ?? 0,
    agents: [...agents.values()],
    objects: [...objects.values()],
  };
  const frames = [whole, ...scene.frames.slice(first + 1, first + count)];
  const to = Math.max(tick, frames[frames.length - 1].tick);
  const speech = entries
    .filter((entry) =>
      matches(entry, { kinds: ["say"], from: tick - SPEECH_BEFORE_TICKS, to, limit: 0 }),
    )
    .map((entry) => ({ ...entry, agent: run.agents.indexOf(entry.agent ?? "") }));
  return { frames, speech };
}

/**
 * @param {ReportData} report
 * @param {string} agent
 * @param {number} tick
 * @returns {Mind}
 */
function mindAt(report, agent, tick) {
  const history = own(report.minds, agent);
  if (!history) throw new Error(LEFT_OUT);
  const mind = Object.create(null);
  for (const { changes } of history.filter((step) => step.tick <= tick)) {
    for (const [section, values] of Object.entries(changes)) {
      mind[section] ??= Object.create(null);
      for (const [key, value] of Object.entries(values)) {
        if (value === null) delete mind[section][key];
        else mind[section][key] = value;
      }
    }
  }
  return mind;
}

/**
 * @param {Step | undefined} step
 * @returns {Step[]}
 */
function stepsUnder(step) {
  return step ? [step, ...(step.causes ?? []).flatMap(stepsUnder)] : [];
}

/**
 * A report has answers for notes only. So an act is explained by the intent behind it, and a
 * message by its part in the answer of someone who heard it.
 * @param {ReportData} report
 * @param {Question} question
 */
function answerTo(report, { agent, note, tick = 0, message }) {
  if (message) {
    const steps = Object.values(report.why)
      .flatMap(Object.values)
      .flatMap(({ answer }) => stepsUnder(answer));
    const answer = steps.find((step) => step.agent === agent && step.message === message);
    if (!answer) throw new Error(LEFT_OUT);
    return { answer };
  }
  const id = note ?? mindAt(report, agent, tick).intent?.note_id;
  if (id === undefined) return {};
  const answer = own(own(report.why, agent), id);
  if (!answer) throw new Error(LEFT_OUT);
  return answer;
}

/**
 * @param {ReportData} report
 * @returns {Source}
 */
export function reportSource(report) {
  return {
    status: async () => ({ ...report.status, reading: false, live: null }),
    run: async () => report.run,
    scene: async (tick, ticks, every) => sceneAt(report, tick, ticks * every),
    mind: async (agent, tick) => mindAt(report, agent, tick),
    async entries(query) {
      const all = report.entries.filter((entry) => matches(entry, query));
      return { entries: all.slice(-query.limit).reverse(), more: all.length > query.limit };
    },
    concepts: async (agent) => own(report.concepts, agent) ?? {},
    moments: async () => report.moments.moments,
    pieces: async () => report.spread.pieces,
    async knowers({ kind, name, knowers: count }) {
      const piece = report.spread.pieces.find((each) => each.kind === kind && each.name === name);
      const knowers = piece?.knowings ?? [];
      return { knowers, more: knowers.length < count };
    },
    why: async (question) => answerTo(report, question),
    control: () => Promise.reject(new Error("A report has no run to control.")),
    leftOut: report.left_out,
  };
}
