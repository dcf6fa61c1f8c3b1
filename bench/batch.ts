import { execFileSync } from "node:child_process";
import { formatCount } from "../src/apps/views/words.js";
import { randomPositions } from "../src/index.js";
import { COMMAND, medianSeconds, type Row, TURNS } from "./timing.js";

const DISTINCT = 20_000;
const ROWS = 1_000_000;

/** Endgames through the whole command, start-up included. */
export async function* batch(): AsyncIterable<Row> {
  const positions = randomPositions({ count: DISTINCT, plies: "29-38" });
  const input = `${[...positions].join("\n")}\n`.repeat(ROWS / DISTINCT);
  const seconds = await medianSeconds(TURNS, () =>
    execFileSync(process.execPath, [COMMAND, "batch", "--threads", "2"], {
      input,
      stdio: ["pipe", "ignore", "inherit"],
    }),
  );
  yield [
    `${formatCount(ROWS)} endgames through \`batch\`, on two threads`,
    `${formatCount(Math.round(ROWS / seconds))} rows/s`,
  ];
}
