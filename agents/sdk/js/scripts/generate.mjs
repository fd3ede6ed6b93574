// Writes the TypeScript for schemas/wits into src/generated, or the folder given. Needs protoc.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// What agents and the broker exchange, with all that it imports.
const SCHEMAS = "events goals lesson logic notes scene seat senses talk turn wire".split(" ");

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const out = process.argv[2] ?? near("../src/generated");

rmSync(join(out, "wits"), { recursive: true, force: true });
mkdirSync(out, { recursive: true });
const { status, error } = spawnSync(
  "protoc",
  [
    `--proto_path=${near("../../../../schemas")}`,
    `--plugin=${near("../../../node_modules/.bin/protoc-gen-es")}`,
    `--es_out=${out}`,
    "--es_opt=target=ts,import_extension=js",
    ...SCHEMAS.map((name) => `wits/${name}.proto`),
  ],
  { stdio: "inherit" },
);
if (error) console.error(`cannot run protoc: ${error.message}; install protobuf-compiler`);
process.exit(status ?? 1);
