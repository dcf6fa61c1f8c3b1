// Prints the manual's tables of figures, in Markdown:  npm run bench [-- NAME...]

import { batch } from "./batch.js";
import { kernel } from "./kernel.js";
import { match } from "./match.js";
import { pool } from "./pool.js";
import { proofs } from "./proofs.js";
import { solves } from "./solves.js";
import { startup } from "./startup.js";
import type { Row } from "./timing.js";

async function* parts(): AsyncIterable<Row> {
  yield ["Part", "Figure"];
  for (const part of [kernel, pool, startup, batch]) yield* part();
}

const BENCHMARKS: Record<string, () => AsyncIterable<Row>> = {
  solves,
  proofs,
  parts,
  match: () => match(false),
  rematch: () => match(true),
};
const DEFAULTS = ["solves", "proofs", "parts"];

/** Each row is printed as soon as it is measured. */
async function printTable(rows: AsyncIterable<Row>): Promise<void> {
  let isHeader = true;
  for await (const row of rows) {
    console.log(`| ${row.join(" | ")} |`);
    if (isHeader) console.log(`|${" --- |".repeat(row.length)}`);
    isHeader = false;
  }
  console.log();
}

const names = process.argv.length > 2 ? process.argv.slice(2) : DEFAULTS;
if (names.every((name) => Object.hasOwn(BENCHMARKS, name))) {
  for (const name of names) await printTable(BENCHMARKS[name]());
} else {
  console.error(`The benchmarks are ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exitCode = 2;
}
