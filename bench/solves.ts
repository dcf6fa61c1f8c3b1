import { formatCount, formatSeconds } from "../src/apps/views/words.js";
import { median } from "../src/solver/benchmark/statistics.js";
import { type Row, repeated, runCommand, TURNS } from "./timing.js";

const SOLVES = [
  "--size 7x6",
  "--size 7x7 --weak",
  "--size 8x6 --weak",
  "--size 7x8 --weak",
  "--misere",
  "--size 7x7 --cylinder --weak",
  "--size 8x6 --line 5",
  "--popout",
  "--game mnk --size 8x4 --line 4",
  "--game ./examples/breakthrough.ts --size 4x5 --weak",
  "--game ./examples/hex.js --size 4x5 --weak",
  "--game ./examples/kalah.js --param pits=6 --param seeds=3 --margin",
];

/** Whole commands from the empty board, on one thread and on two in turns. */
export async function* solves(): AsyncIterable<Row> {
  yield ["`arbre solve ...`", "Nodes", "One thread", "Two threads", "Speed-up"];
  for (const flags of SOLVES) {
    const solveOn = (threads: number) => runCommand(`solve ${flags} --threads ${threads} --json`);
    const pairs = await repeated(TURNS, async () => [await solveOn(1), await solveOn(2)]);
    yield [
      `\`${flags}\``,
      formatCount(JSON.parse(pairs[0][0].output).nodes),
      formatSeconds(median(pairs.map(([one]) => one.seconds))),
      formatSeconds(median(pairs.map(([, two]) => two.seconds))),
      `${median(pairs.map(([one, two]) => one.seconds / two.seconds)).toFixed(1)}x`,
    ];
  }
}
