// The shapes of docs/viewer-routes.md, as far as the page uses them.

interface Source {
  status(): Promise<Status>;
  run(): Promise<Run>;
  scene(tick: number, ticks: number, every: number): Promise<Scene>;
  mind(agent: string, tick: number): Promise<Mind>;
  /** The newest that match, newest first. */
  entries(query: EntryQuery): Promise<{ entries: Entry[]; more: boolean }>;
  concepts(agent: string, tick: number): Promise<Concepts>;
  moments(): Promise<Entry[]>;
  pieces(): Promise<Piece[]>;
  knowers(piece: Piece): Promise<{ knowers: Knower[]; more: boolean }>;
  why(question: Question): Promise<Answer>;
  control(order: "pause" | "play" | "step" | "pace", pace?: number): Promise<Status>;
  /** Sentences on what this source lacks. */
  leftOut: string[];
}

interface Status {
  last_tick: number;
  reading: boolean;
  edition: number;
  ending: string | null;
  problem: string | null;
  live: { tick: number; paused: boolean; pace: number } | null;
}

interface Run {
  name: string;
  seed: string;
  edition: number;
  caveat: string | null;
  agents: string[];
  places: {
    name: string;
    type: string;
    area: number[];
    doors: { to: number; at: number[]; exit: number[] }[];
  }[];
  objects: { name: string; type: string; size: number }[];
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

interface Frame {
  tick: number;
  agents: (AgentRow | [id: number])[];
  objects: (ObjectRow | [id: number])[];
}

interface Saying {
  tick: number;
  agent: number;
  words: string;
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

interface Mind {
  places?: Record<string, PlaceBelief>;
  things?: Record<string, ThingBelief>;
  hearsay?: Record<string, Hearsay>;
  tasks?: Record<string, Belief & { title: string; state: string; detail?: string }>;
  rules?: Record<string, Belief & { teacher?: string; uses?: number }>;
  visits?: Record<string, { certain: number; guessed: number }>;
  evidence?: Record<string, Record<string, Evidence>>;
  priors?: Record<string, Record<string, number>>;
  affordances?: Record<string, Affordance>;
  concepts?: { note_id?: number };
  intent?: { words?: string; reason?: string; tick?: number; note_id?: number };
}

interface EntryQuery {
  agent?: string;
  kinds?: string[];
  from?: number;
  to: number;
  limit: number;
}
interface ProofStep {
  depth?: number;
  proved: string;
  rule?: string;
}

interface Entry {
  [field: string]: unknown;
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
}
interface Knower {
  agent: string;
  tick: number;
  source: string;
  from?: Word;
  note_id: number;
}

interface Question {
  agent: string;
  note?: number;
  tick?: number;
  message?: number;
}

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
}

interface Answer {
  answer?: Step;
  others?: Step[];
}

interface ReportData {
  status: Status;
  run: Run;
  moments: { moments: Entry[] };
  concepts: Record<string, Concepts>;
  scene: { frames: Frame[] };
  entries: Entry[];
  minds: Record<string, { tick: number; changes: Record<string, Record<string, unknown>> }[]>;
  spread: { pieces: (Piece & { knowings: Knower[] })[] };
  why: Record<string, Record<string, Answer>>;
  left_out: string[];
}
