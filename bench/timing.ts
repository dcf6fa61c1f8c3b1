import { fileURLToPath } from "node:url";
import { Bench } from "tinybench";

export const COMMAND = fileURLToPath(new URL("../bundle/node/main.js", import.meta.url));

/** The median time of a call, after one to warm up. */
export async function medianSeconds(iterations: number, work: () => unknown): Promise<number> {
  const bench = new Bench({ time: 0, iterations, warmupTime: 0, warmupIterations: 1, throws: true });
  const [{ result }] = await bench.add("work", async () => work(), { async: true }).run();
  return "latency" in result ? result.latency.p50 / 1000 : Number.NaN;
}
