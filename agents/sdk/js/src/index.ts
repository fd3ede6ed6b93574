// The JavaScript SDK of Wits. docs/javascript.md has a whole agent.
export { Agent } from "./agent.js";
export type { ActionDetails, AgentClass, Change, Provenance } from "./agent.js";
export { RandomStream } from "./random.js";
export { run, type RunOptions } from "./run.js";
export { attributes, type Time } from "./scene.js";
export type { Seat } from "./seat.js";
export { contentOf, type Content, type Envelope } from "./talk.js";

export * from "./generated/wits/goals_pb.js";
export * from "./generated/wits/lesson_pb.js";
export * from "./generated/wits/logic_pb.js";
export * from "./generated/wits/notes_pb.js";
export * from "./generated/wits/scene_pb.js";
export * from "./generated/wits/seat_pb.js";
export * from "./generated/wits/senses_pb.js";
export * from "./generated/wits/talk_pb.js";
export * from "./generated/wits/turn_pb.js";
