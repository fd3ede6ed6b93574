// One run of bytes for each of some agents, to and from the columns of a Packed.
import { create } from "@bufbuild/protobuf";

import { ProtocolError } from "./failures.js";
import { PackedSchema, type Packed } from "./generated/wits/wire_pb.js";

export interface Piece {
  agent: number;
  bytes: Uint8Array;
}

export function unpack(packed: Packed = create(PackedSchema)): Piece[] {
  const { agents, lengths, joined } = packed;
  const total = lengths.reduce((sum, length) => sum + length, 0);
  if (agents.length !== lengths.length || total !== joined.length)
    throw new ProtocolError("the broker sent a frame whose columns do not fit together");
  let end = 0;
  return agents.map((agent, index) => {
    const start = end;
    end += lengths[index] ?? 0;
    return { agent, bytes: joined.subarray(start, end) };
  });
}

export function pack(pieces: readonly Piece[]): Packed {
  return create(PackedSchema, {
    agents: pieces.map(({ agent }) => agent),
    lengths: pieces.map(({ bytes }) => bytes.length),
    joined: Buffer.concat(pieces.map(({ bytes }) => bytes)),
  });
}
