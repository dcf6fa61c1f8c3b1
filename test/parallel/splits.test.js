import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Trace } from "../../dist/src/apps/cli/trace.js";
import { benchmark, Solver } from "../../dist/src/index.js";
import { SPLIT_METHODS, SPLITS } from "../../dist/src/parallel/coordinator/splits.js";
import { json, scratchFiles } from "../support/command.js";
import { withSolver } from "../support/solvers.js";

const file = scratchFiles();

describe.each([
  [{ size: "6x5" }, { outcome: "draw" }, "9x7"],
  [
    { size: "6x5", misere: true },
    { outcome: "loss", plies: 27 },
  ],
  [{ game: "./examples/hex.js", size: "4x4", weak: true }, { outcome: "win" }, "6x6"],
])("%o", { tags: "long" }, (game, known, vast) => {
  test.each([1, 3, 8])(
    "has its known value under every split on %d threads, which stop when told to",
    async (threads) => {
      await withSolver({ ...game, threads }, async (solver) => {
        await solver.ready();
        for (const split of SPLITS) {
          await solver.clear();
          expect(await solver.solve("start", { split })).toMatchObject(known);
        }
      });
      if (!vast) return;
      await withSolver({ ...game, size: vast, threads }, async (solver) => {
        await solver.ready();
        for (const split of SPLITS) {
          const stop = new AbortController();
          const onProgress = ({ nodes }) => nodes > 20_000 && stop.abort();
          expect(await solver.solve("start", { split, signal: stop.signal, onProgress })).toMatchObject({
            outcome: "unknown",
          });
        }
      });
    },
  );
});

test("young brothers wait for the eldest, and a lazy thread joins it", () => {
  const [eldest, second] = [1, 0].map((tasks) => ({ isIdle: tasks === 0, nodes: 5 }));
  const branches = [{ to: eldest }, { to: second }];
  const root = { shouldDescend: true, branches, openBranches: [...branches] };
  expect([SPLIT_METHODS.ybw.choose(root), SPLIT_METHODS.lazy.choose(root)]).toEqual([undefined, eldest]);
  branches.unshift({ to: { isDecided: true, nodes: 5 } });
  expect(SPLIT_METHODS.ybw.choose(root)).toBe(second);
});

test("threads start only as a solve proves to need them", { tags: "long" }, async () => {
  const solver = new Solver({ size: "9x7", threads: 12, table: "16MB" });
  const { pool } = await solver.session;
  await solver.solve("55446");
  await solver.close();
  expect(pool.threadsUp).toBe(4);

  await withSolver({ size: "9x7", threads: 12 }, async (vast) => {
    const [stop, used] = [new AbortController(), new Set()];
    await vast.solve("start", {
      signal: stop.signal,
      onTask: ({ thread }) => used.add(thread).size === 12 && stop.abort(),
    });
    expect(used.size).toBe(12);
  });
});

test("a simulation gains from more threads than there are cores, on each of several sizes", {
  tags: "long",
}, async () => {
  const { runs } = await benchmark({ size: "6x6,7x5", suite: "empty", simulate: true, threads: [6], repeat: 1 });
  expect(runs).toMatchObject(
    ["6x6", "7x5"].flatMap((size) =>
      [1, 6].map((threads) => ({ size, threads, simulated: true, oversubscribed: false })),
    ),
  );
  // Idleness in the model comes from node counts alone, so this is no timing.
  for (const { loss, extraNodes } of runs.filter((run) => run.threads > 1)) {
    expect(loss.idle).toBeLessThan(1 / 3);
    expect(extraNodes).toBeLessThan(2);
  }
});

function expectTimeline({ traceEvents }, nodes) {
  const slices = traceEvents.filter(({ ph }) => ph === "X");
  const ends = new Map();
  const overlaps = slices.filter(({ tid, ts, dur }) => {
    const isEarly = !(ts >= (ends.get(tid) ?? 0) && dur >= 0);
    ends.set(tid, ts + dur);
    return isEarly;
  });
  expect(overlaps).toEqual([]);
  expect(slices.reduce((total, { args }) => total + args.nodes, 0)).toBe(nodes);
  expect(traceEvents.filter(({ ph }) => ph === "M").map(({ tid }) => tid)).toEqual([...ends.keys()]);
}

test("a trace has every node of a solve, in slices that do not overlap", async () => {
  const { nodes } = await json("solve 35333571 --threads 2 --trace", file("trace.json"));
  expectTimeline(JSON.parse(readFileSync(file("trace.json"), "utf8")), nodes);
});

test("a trace of a long solve stays under 10 MB", () => {
  const trace = new Trace();
  for (let task = 0; task < 239_000; task++)
    trace.add({ thread: task % 32, kind: "solve", start: 1e5 + task, seconds: 30, nodes: 1e6 });
  const text = JSON.stringify(trace);
  expect(text.length).toBeLessThan(10e6);
  expectTimeline(JSON.parse(text), 239e9);
});
