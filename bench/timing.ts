import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Bench } from "tinybench";

export const COMMAND = fileURLToPath(new URL("../bundle/node/main.js", import.meta.url));

/** The median time of a call, after one to warm up. */
export async function medianSeconds(iterations: number, work: () => unknown): Promise<number> {
  const bench = new Bench({ time: 0, iterations, warmupTime: 0, warmupIterations: 1, throws: true });
  const [{ result }] = await bench.add("work", async () => work(), { async: true }).run();
  return "latency" in result ? result.latency.p50 / 1000 : Number.NaN;
}

/** A row of a table. Each benchmark gives its header first. */
export type Row = string[];

/** A figure is the median of so many runs, or pairs of runs. */
export const TURNS = [1, 2, 3];

export function runNode(...args: string[]): { seconds: number; output: string } {
  const start = performance.now();
  const output = execFileSync(process.execPath, args, { encoding: "utf8" });
  return { seconds: (performance.now() - start) / 1000, output };
}

export function runCommand(words: string, ...paths: string[]): ReturnType<typeof runNode> {
  return runNode(COMMAND, ...words.split(" "), ...paths);
}
