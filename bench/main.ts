// The developers' benchmarks:  npm run bench [-- NAME...]

import { batch } from "./batch.js";
import { kernel } from "./kernel.js";
import { match } from "./match.js";
import { pool } from "./pool.js";
import { startup } from "./startup.js";

const BENCHMARKS: Record<string, () => AsyncIterable<string>> = {
  kernel,
  pool,
  startup,
  batch,
  match: () => match(false),
  rematch: () => match(true),
};
const DEFAULTS = ["kernel", "pool", "startup", "batch"];

const names = process.argv.length > 2 ? process.argv.slice(2) : DEFAULTS;
if (names.every((name) => Object.hasOwn(BENCHMARKS, name))) {
  for (const name of names) for await (const line of BENCHMARKS[name]()) console.log(`${name.padEnd(9)}${line}`);
} else {
  console.error(`The benchmarks are ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exitCode = 2;
}
