// A thread that writes and reads a table as fast as it can, and reports each bound that is not its position's own.

import { parentPort, workerData } from "node:worker_threads";
import { NO_NODES } from "../../dist/src/engines/budget.js";
import { openEngine } from "../../dist/src/engines/shared-engine.js";
import { LineGame } from "../../dist/src/rules/games/line-game.js";

const { rules, shared, thread, entries, rounds } = workerData;
const engine = openEngine(new LineGame(rules), shared, thread);
const seen = { hits: 0, wrong: 0 };
for (let round = 0; round < rounds; round++) {
  const [written, read] = [entries[(round + thread) % entries.length], entries[(round * 3) % entries.length]];
  engine.remember(written.state, { min: written.value, max: written.value });
  const { min, max } = engine.search(read.state, read.value + (round % 2), NO_NODES);
  if (min > read.value || max < read.value) seen.wrong++;
  else if (min === read.value || max === read.value) seen.hits++;
}
parentPort.postMessage(seen);
