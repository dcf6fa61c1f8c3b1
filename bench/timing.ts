import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Bench } from "tinybench";

export const COMMAND = fileURLToPath(new URL("../bundle/node/main.js", import.meta.url));

/** The median time of a call, by default after one to warm up. */
export async function medianSeconds(iterations: number, work: () => unknown, warmup = true): Promise<number> {
  const bench = new Bench({ time: 0, iterations, warmup, warmupTime: 0, warmupIterations: 1, throws: true });
  const [{ result }] = await bench.add("work", async () => work(), { async: true }).run();
  return "latency" in result ? result.latency.p50 / 1000 : Number.NaN;
}

/** A row of a table. Each benchmark gives its header first. */
export type Row = string[];

/** A figure is the median of so many runs, or pairs of runs. */
export const TURNS = 3;

/** One after another, so that no run slows the next. */
export async function repeated<Out>(count: number, run: () => Promise<Out>): Promise<Out[]> {
  const results = [];
  while (results.length < count) results.push(await run());
  return results;
}

export async function runNode(...args: string[]): Promise<{ seconds: number; output: string }> {
  let output = "";
  const run = (): void => {
    output = execFileSync(process.execPath, args, { encoding: "utf8" });
  };
  return { seconds: await medianSeconds(1, run, false), output };
}

export function runCommand(words: string, ...paths: string[]): ReturnType<typeof runNode> {
  return runNode(COMMAND, ...words.split(" "), ...paths);
}
