import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatCount, formatSeconds } from "../src/apps/views/words.js";
import { median } from "../src/solver/benchmark/statistics.js";
import { type Row, repeated, runCommand, TURNS } from "./timing.js";

const BOARDS = ["--size 6x5", "--size 7x6", "--size 8x5"];

/** Whole commands that write a compact proof on two threads, and check it. */
export async function* proofs(): AsyncIterable<Row> {
  yield ["`arbre prove ...`", "Positions", "Bytes", "`prove`", "`verify`"];
  const folder = mkdtempSync(join(tmpdir(), "arbre-"));
  const path = join(folder, "bench.proof");
  for (const flags of BOARDS) {
    const proving = await repeated(TURNS, () => runCommand(`prove ${flags} --threads 2 --json --output`, path));
    const verifying = await repeated(TURNS, () => runCommand("verify", path));
    const { positions, size } = JSON.parse(proving[0].output);
    const times = [proving, verifying].map((runs) => formatSeconds(median(runs.map(({ seconds }) => seconds))));
    yield [`\`${flags}\``, formatCount(positions), formatCount(size), ...times];
  }
  rmSync(folder, { recursive: true });
}
