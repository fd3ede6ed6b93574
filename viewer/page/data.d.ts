// The shapes of docs/viewer-routes.md, as far as the page uses them.

interface Source {
  status(): Promise<Status>;
  run(): Promise<Run>;
  scene(tick: number, ticks: number, every: number): Promise<Scene>;
  mind(agent: string, tick: number): Promise<Mind>;
  /** The newest that match, newest first. */
  entries(query: EntryQuery): Promise<{ entries: Entry[]; more: boolean }>;
  concepts(agent: string, tick: number): Promise<Concepts>;
  moments(): Promise<Moments>;
  measures(): Promise<Measures>;
  pieces(): Promise<{ pieces: Piece[]; more: boolean }>;
  knowers(piece: Piece): Promise<{ knowers: Knower[]; more: boolean }>;
  why(question: Question): Promise<Answer>;
  control(order: "pause" | "play" | "step" | "pace", pace?: number): Promise<Status>;
  /** The kinds of entry that it lacks some of by that tick. It refuses to list those. */
  kindsLacking(tick: number): string[];
  /** Sentences on what this source lacks. */
  leftOut: string[];
}

interface Status {
  last_tick: number;
  reading: boolean;
  edition: number;
  ending: string | null;
  reason: string | null;
  missed: string[] | null;
  problem: string | null;
  live: { tick: number; paused: boolean; pace: number } | null;
}

interface Run {
  name: string;
  seed: string;
  edition: number;
  caveat: string | null;
  clock: Clock | null;
  agents: string[];
  first_born: number;
  places: {
    name: string;
    type: string;
    area: number[];
    doors: { to: number; at: number[]; exit: number[] }[];
  }[];
  grids: {
    name: string;
    first: number;
    columns: number;
    rows: number;
    area: number[];
    look: Look;
  }[];
  objects: { name: string; type: string; size: number; key?: string; beyond?: number }[];
  traits: Record<Sort, Record<string, TraitRange>>;
}

interface Clock {
  tick_ms: number;
  starts_ms: number;
}

type Sort = "agents" | "places" | "objects";
type Trait = string | number;
/** A type, a colour and attributes. */
type Look = Record<string, Trait>;
interface TraitRange {
  values: Trait[];
  more: boolean;
  least?: number;
  most?: number;
}

interface Moments {
  moments: Entry[];
  busiest: number;
}

interface Measures {
  names: string[];
  every: number;
  rows: [tick: number, ...values: (number | null)[]][];
}

type Word = string | null;
type AgentRow = [id: number, place: number, x: number, y: number, z: number, verb: Word];
type ObjectRow = [
  id: number,
  place: number,
  x: number,
  y: number,
  z: number,
  relation: Word,
  host: Word,
  color: Word,
  lid: Word,
  state: Word,
];

type TieRow = [id: number, network: string, one: number, other: number];

interface Frame {
  tick: number;
  agents: (AgentRow | [id: number])[];
  objects: (ObjectRow | [id: number])[];
  fates?: (AgentRow | [id: number])[];
  ties?: (TieRow | [id: number])[];
  looks?: Look[];
  agent_looks?: number[];
  object_looks?: number[];
  place_looks?: number[];
}

interface Saying {
  tick: number;
  agent: number;
  words: string;
  heard_by?: string[];
}
interface Scene {
  frames: Frame[];
  speech: Saying[];
}

type Sensation = [stream: string, token: string];

interface Belief {
  tick: number;
  source: string;
  origin?: string;
  note_id: number;
}

interface PlaceBelief extends Belief {
  type?: string;
  guessed: boolean;
  confidence?: number;
  scores?: Record<string, number>;
}

interface ThingBelief extends Belief {
  type?: string;
  size?: number;
  color?: string;
  position?: { x?: number; y?: number };
  place?: string;
  inside?: string[];
  on?: string;
  held_by?: string;
  lid?: string;
  beyond?: string;
}

interface Hearsay extends Belief {
  type?: string;
  place?: string | { name: string };
}
interface Evidence extends Belief {
  prior: number;
  sightings: number;
  guessed_sightings: number;
}

interface Affordance extends Belief {
  verb: string;
  thing: string;
  appearance?: Sensation[];
  outcome?: Sensation[];
  tendencies?: { sensation: Sensation; share?: number }[];
  tries?: number;
  confidence?: number;
  like?: string;
}

interface Task extends Belief {
  title: string;
  state: string;
  detail?: string;
}

interface Skill {
  verb: string;
  when?: string;
  then?: string;
}

interface Mind {
  places: Record<string, PlaceBelief>;
  things: Record<string, ThingBelief>;
  hearsay: Record<string, Hearsay>;
  tasks: Record<string, Task>;
  rules: Record<string, Belief & { teacher?: string; uses?: number }>;
  skills: Record<string, Belief & Skill>;
  visits: Record<string, { certain: number; guessed: number }>;
  evidence: Record<string, Record<string, Evidence>>;
  priors: Record<string, Record<string, number>>;
  affordances: Record<string, Affordance>;
  concepts: {
    note_id?: number;
    steps?: number;
    fluents?: { sensations?: Sensation[]; leads_to?: number[] }[];
  };
  intent: { words?: string; reason?: string; tick?: number; note_id?: number; task?: number };
  plans: Record<string, { goal?: string; steps?: string[]; tick: number; note_id: number }>;
  senses: Record<string, [stream: string, token: string, since: number]>;
  deeds: Record<string, number>;
}

interface EntryQuery {
  agent?: string;
  kinds?: string[];
  but?: string[];
  from?: number;
  to: number;
  /** Only those before the entry with this number. */
  after?: number;
  limit: number;
}

interface Consultation {
  model?: string;
  prompt?: string;
  answer?: string;
  fault?: string;
  prompt_tokens?: number;
  answer_tokens?: number;
}
interface ProofStep {
  depth?: number;
  proved: string;
  rule?: string;
}

interface Entry extends Consultation {
  [field: string]: unknown;
  n: number;
  tick: number;
  kind: string;
  agent: string | null;
  words: string;
  note_id?: number;
  id?: number;
  object?: string;
  other?: string;
  to?: string;
  act?: string;
  conversation?: string;
  heard_by?: string[];
  recipients?: string[];
  started?: Sensation[];
  stopped?: Sensation[];
  role?: string;
  partner?: string;
  concept?: string;
  goal?: string;
  reason?: string;
  detail?: string;
  proof?: ProofStep[];
  rule?: string;
  support?: string[];
  skill?: Skill;
  teacher?: string;
  bid?: { ticks?: number };
  classes?: { type: string; kind_of: string }[];
}

interface Test {
  table: number[];
  phi: number;
  g: number;
}

interface Concepts {
  steps?: number;
  base_fluents?: { sensations: Sensation[]; start: Test; lag?: number }[];
  contexts?: (Test & { cause: number; effect: number })[];
  fluents?: { sensations: Sensation[] }[];
  links?: number[][];
  chains?: number[][];
}

interface Piece {
  kind: string;
  name: string;
  knowers: number;
  told: number;
  tick: number;
}
interface Knower {
  agent: string;
  tick: number;
  source: string;
  from?: Word;
  note_id: number;
}

type Question = { agent: string; note: number } | { entry: number };

interface Step {
  agent: string;
  tick: number;
  words: string;
  kind: string;
  note?: number;
  message?: number;
  source?: string;
  origin?: string;
  causes?: Step[];
  inferred?: boolean;
  repeat?: boolean;
  more?: number;
  consultation?: Consultation;
}

interface Answer {
  answer?: Step;
}

interface ReportData {
  status: Status;
  run: Run;
  moments: Moments;
  measures: Measures;
  concepts_formed: Record<string, Record<string, Concepts>>;
  scene: { frames: Frame[] };
  entries: Entry[];
  minds: Record<string, { tick: number; changes: Record<string, Record<string, unknown>> }[]>;
  spread: { pieces: (Piece & { knowings?: Knower[] })[]; more: boolean };
  why: Record<string, Record<string, Answer>>;
  why_entries: Record<string, Answer | { agent: string; note: number }>;
  cuts: { minds: Record<string, number>; entries: Record<string, number> };
  left_out: string[];
}
