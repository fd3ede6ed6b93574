// Compiles src into dist. `npm install PATH` runs this but installs nothing in the checkout, so on
// a fresh one the compiler and the SDK's dependencies are fetched first.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const workspace = near("../../..");
const compiler = near("../../../node_modules/typescript/bin/tsc");

function must(program, ...words) {
  // `npm pack` prints its result on stdout, so all else goes to stderr.
  const { status, error } = spawnSync(program, words, { cwd: workspace, stdio: ["ignore", 2, 2] });
  if (error) console.error(`cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync(compiler)) {
  // The npm that called us passes its options down, so those that matter are overruled.
  const overruled = [`--prefix=${workspace}`, "--global=false", "--include=dev"];
  must("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", ...overruled);
}
must(process.execPath, compiler, "--build", near(".."));
