import { expect, test } from "vitest";
import { formatReport } from "../../../dist/src/apps/cli/views/benchmark.js";
import { summarise } from "../../../dist/src/solver/benchmark/statistics.js";

function measured(threads, sample) {
  const samples = [{ seconds: 10, nodes: 1000, idleSeconds: 0, cpuSeconds: 0, tasks: 1, tableHitRate: 0, ...sample }];
  return { threads, split: "adaptive", tableBytes: 1024, startupSeconds: 0, samples };
}

function runsWith(sample, cores = 2) {
  const all = [measured(1), measured(2, sample)];
  return all.map((one) => summarise(one, all, "solve", cores));
}

test.each([
  ["extra nodes", { nodes: 1600 }, { extraNodes: 0.375, idle: 0, slowerNodes: 0 }],
  ["idle time", { idleSeconds: 3 }, { extraNodes: 0, idle: 0.375, slowerNodes: 0 }],
  ["slower nodes", {}, { extraNodes: 0, idle: 0, slowerNodes: 0.375 }],
])("a loss that is all %s is put down to that", (name, sample, loss) => {
  const runs = runsWith({ seconds: 8, ...sample });
  expect(runs[1]).toMatchObject({ efficiency: 0.625, loss });
  const report = { machine: { cores: 2 }, game: "", suite: "", positions: 1, mode: "solve", repeats: 1, runs };
  expect(formatReport(report, false)).toContain(`On 2 threads the largest loss is ${name}: 38%`);
});

test.each([
  ["got half the processor", { cpuSeconds: 10 }, 2, true],
  ["got all of it", { cpuSeconds: 19.5 }, 2, false],
  ["were idle", { cpuSeconds: 10, idleSeconds: 5 }, 2, false],
  ["shared one core", { cpuSeconds: 10 }, 1, false],
  ["cannot be timed", { cpuSeconds: 0 }, 2, false],
])("other programs are blamed, or not, when the threads %s", (_name, sample, cores, contended) => {
  expect(runsWith(sample, cores)[1].contended).toBe(contended);
});
