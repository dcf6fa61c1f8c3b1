import { formatSeconds } from "../src/apps/views/words.js";
import { median } from "../src/solver/benchmark/statistics.js";
import { type Row, repeated, runCommand, runNode } from "./timing.js";

const PAIRS = 7;

/** Whole commands that need next to no search, in turns with a Node that does nothing. */
export async function* startup(): AsyncIterable<Row> {
  for (const command of ["solve 226744515337477242", "analyze"]) {
    const pairs = await repeated(PAIRS, async () => [
      (await runCommand(command)).seconds,
      (await runNode("-e", "0")).seconds,
    ]);
    const ratio = median(pairs.map(([ours, bare]) => ours / bare));
    const time = formatSeconds(median(pairs.map(([ours]) => ours)));
    yield [`\`arbre ${command}\`, the whole process`, `${time}, ${ratio.toFixed(1)} times \`node -e 0\``];
  }
}
