import { execFileSync } from "node:child_process";
import { formatCount } from "../src/apps/views/words.js";
import { randomPositions } from "../src/index.js";
import { COMMAND, medianSeconds } from "./timing.js";

const DISTINCT = 20_000;
const ROWS = 1_000_000;

/** Endgames through the whole command, start-up included. */
export async function* batch(): AsyncIterable<string> {
  const positions = randomPositions({ count: DISTINCT, plies: "29-38" });
  const input = `${[...positions].join("\n")}\n`.repeat(ROWS / DISTINCT);
  const seconds = await medianSeconds(1, () =>
    execFileSync(process.execPath, [COMMAND, "batch", "--threads", "2"], {
      input,
      stdio: ["pipe", "ignore", "inherit"],
    }),
  );
  yield `${formatCount(Math.round(ROWS / seconds))} rows/s: ${formatCount(ROWS)} endgame rows on 2 threads`;
}
