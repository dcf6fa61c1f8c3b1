import { execFileSync } from "node:child_process";
import { formatCount } from "../src/cli/views/words.js";
import { randomPositions } from "../src/datasets/random.js";
import { loadGame, specOf } from "../src/games/spec.js";
import { COMMAND, medianSeconds } from "./timing.js";

const DISTINCT = 20_000;
const ROWS = 1_000_000;

/** Endgames through the whole command, start-up included. */
export async function* batch(): AsyncIterable<string> {
  const positions = randomPositions(await loadGame(specOf({})), {
    count: DISTINCT,
    minPlies: 29,
    maxPlies: 38,
    seed: 1,
  });
  const input = `${[...positions].join("\n")}\n`.repeat(ROWS / DISTINCT);
  const seconds = await medianSeconds(1, () =>
    execFileSync(process.execPath, [COMMAND, "batch", "--threads", "2"], {
      input,
      stdio: ["pipe", "ignore", "inherit"],
    }),
  );
  yield `${formatCount(Math.round(ROWS / seconds))} rows/s: ${formatCount(ROWS)} endgame rows on 2 threads`;
}
