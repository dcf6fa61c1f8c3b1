import { execFileSync } from "node:child_process";
import { formatSeconds } from "../src/apps/views/words.js";
import { median } from "../src/solver/benchmark/statistics.js";
import { COMMAND, medianSeconds } from "./timing.js";

const PAIRS = 7;

function secondsToRun(...args: string[]): Promise<number> {
  return medianSeconds(1, () => execFileSync(process.execPath, args));
}

/** Whole commands that need next to no search, in turns with a Node that does nothing. */
export async function* startup(): AsyncIterable<string> {
  for (const command of ["solve 226744515337477242", "analyze"]) {
    const pairs = [];
    while (pairs.length < PAIRS)
      pairs.push([await secondsToRun(COMMAND, ...command.split(" ")), await secondsToRun("-e", "0")]);
    const ratio = median(pairs.map(([ours, bare]) => ours / bare));
    yield `${formatSeconds(median(pairs.map(([ours]) => ours)))}, ${ratio.toFixed(1)} times node -e 0: arbre ${command}`;
  }
}
