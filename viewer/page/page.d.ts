// The shapes that the page's own files pass between them.

/** What the user has chosen to look at. All but `why` is kept in the address. */
interface Choice {
  tick: number;
  agent: string;
  panel: string;
  /** What is picked within the panel. */
  pick: string;
  view: "beliefs" | "world";
  /** This and the next three are empty for whatever suits the run. */
  layout: string;
  /** The traits by which each sort is coloured. */
  agents: string;
  places: string;
  objects: string;
  /** With only an agent, it asks about its latest choice. */
  why: Question | { agent: string } | null;
}

type Child = Node | string | number | null | undefined | false | Child[];

interface Panel {
  id: string;
  title: string;
  about: string;
  needsAgent: boolean;
  render(context: PanelContext): Promise<Child>;
}

interface PanelContext extends Choice {
  source: Source;
  run: Run;
  lastTick: number;
  beliefs(): Promise<Beliefs>;
  /** Null if the source has no frame of this tick. */
  figures: Figure[] | null;
  placeName(place: number): string | undefined;
  /** Marks these agents on the map, each from its tick on. */
  mark(knowers: Knower[]): void;
}

/** The plan is in metres, with y growing down the screen. */
interface Spot {
  x: number;
  y: number;
}
interface Box extends Spot {
  width: number;
  height: number;
}

interface Room extends Box {
  number: number;
  name: string;
  type: string;
  floor: number;
  /** What takes this room's floor to its own part of the plan. */
  shift: Spot;
}

interface Grid extends Room {
  columns: number;
  rows: number;
  look: Look;
}

interface Doorway {
  from: number;
  to: number;
  at: Spot;
  exit: Spot;
  upright: boolean;
  climb: number;
}

interface Item extends Spot {
  name: string;
  label: string;
  room: number;
  size: number;
  color: string;
  /** What it is in, on or held by, or "". */
  host: string;
  relation: string;
  /** Its position among the items of the same host. */
  rank: number;
  look?: Look;
  /** Of a door. */
  doorway?: Doorway;
  lid: "" | "open" | "closed" | "locked";
  belief?: Belief;
  heard?: boolean;
  /** How the world differs from the belief, or "". */
  moved?: boolean;
  stale?: string;
}

interface Figure extends Spot {
  number: number;
  name: string;
  room: number;
  /** What it is doing, or else its fate. */
  verb: string;
  look?: Look;
}

interface Beliefs {
  agent: string;
  mind: Mind;
  places: Map<string, PlaceBelief>;
  items: Item[];
}

/** All that the map shows at one moment. */
interface Picture {
  plan: import("./plan.js").Plan;
  items: Item[];
  figures: Figure[];
  /** Those who are born or die on this tick. */
  fates: Figure[];
  ties: TieRow[];
  /** Whether agents lie as their ties have them, and not where they are. */
  isNetwork: boolean;
  bounds: Box;
  placeLooks: import("./reel.js").Looks;
  tints: Partial<Record<Sort, import("./tints.js").Tint>>;
  speech: Map<string, string>;
  selected: string;
  marked: Set<string>;
  beliefs: Beliefs | null;
}

/** Something on the canvas that the pointer can find. */
interface Target extends Box {
  words: string;
  change: Partial<Choice> | null;
  /** For one that has parts: that at a pixel. */
  partAt?: (pixel: Spot) => Target;
}
