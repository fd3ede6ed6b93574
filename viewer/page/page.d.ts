// The shapes that the page's own files pass between them.

/** What the user has chosen to look at. All but `why` is kept in the address. */
interface Choice {
  tick: number;
  agent: string;
  panel: string;
  /** What is picked within the panel. */
  pick: string;
  view: "beliefs" | "world";
  why: Question | null;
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
  name: string;
  type: string;
  floor: number;
  /** What takes this room's floor to its own part of the plan. */
  shift: Spot;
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
  belief?: Belief;
  heard?: boolean;
  /** How the world differs from the belief, or "". */
  moved?: boolean;
  stale?: string;
}

interface Figure extends Spot {
  name: string;
  room: number;
  verb: string;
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
  speech: Map<string, string>;
  selected: string;
  marked: Set<string>;
  beliefs: Beliefs | null;
}

/** Something on the canvas that the pointer can find. */
interface Target extends Box {
  words: string;
  change: Partial<Choice> | null;
}
