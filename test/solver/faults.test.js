import { getEventListeners } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { Solver } from "../../dist/src/index.js";
import { launch, ROOT, scratchFiles } from "../support/command.js";
import { solve, withSolver } from "../support/solvers.js";

const file = scratchFiles();
const DOMINEERING = pathToFileURL(join(ROOT, "examples/domineering.js")).href;

describe("a search that is stopped", () => {
  test.each([
    ["time", () => ({ time: "50ms" })],
    ["nodes", () => ({ nodes: 100_000 })],
    ["an abort", () => ({ signal: AbortSignal.timeout(50) })],
    ["an abort beforehand", () => ({ signal: AbortSignal.abort() })],
  ])("by %s is unknown, with true bounds, and the solver goes on", (_name, limits) =>
    withSolver({ size: "9x6" }, async (solver) => {
      const stopped = await solver.solve("start", limits());
      expect(stopped).toMatchObject({ outcome: "unknown", exact: false, score: null, plies: null, bestMove: null });
      expect(stopped.suggestedMove).toMatch(/^[1-9]$/);
      expect(stopped.bounds.min <= -2 && -2 <= stopped.bounds.max).toBe(true);
      expect(await solver.solve("4455")).toMatchObject({ outcome: "win", plies: 3 });
    }),
  );

  test("by nodes is repeatable on one thread", { tags: "long" }, async () => {
    const run = async () => {
      const { nodes, bounds } = await solve({ threads: 1 }, "start", { nodes: 300_000 });
      return { nodes, bounds };
    };
    const first = await run();
    expect(first.nodes).toBeCloseTo(300_000, -4);
    expect(await run()).toEqual(first);
  });

  test("by nodes keeps to them when it looks ahead too", async () => {
    expect((await solve({}, "start", { nodes: 1000, depth: 30 })).nodes).toBeLessThanOrEqual(1000);
  });

  test("after it has proven a win suggests a move that keeps it", async () => {
    const position = "677636321321755";
    const { moves } = await withSolver({}, (solver) => solver.analyze(position));
    const limits = [2000, 4000, 6000, 8000, 12_000];
    const results = await Promise.all(limits.map((nodes) => solve({ threads: 1 }, position, { nodes })));
    const kept = results
      .filter(({ outcome }) => outcome === "win")
      .map((result) => moves.find(({ move }) => move === result.suggestedMove).outcome);
    expect(new Set(kept)).toEqual(new Set(["win"]));
  });

  test("does not stop another call", () =>
    withSolver({}, async (solver) => {
      const results = await Promise.all([
        solver.solve("start", { signal: AbortSignal.timeout(20) }),
        solver.solve("35333571"),
      ]);
      expect(results.map(({ score }) => score)).toEqual([null, -3]);
    }));

  test("by depth says how far it looked, and blocks a line", { tags: "long" }, async () => {
    const result = await solve({ size: "9x9", line: 5 }, "1919192", { depth: 3 });
    expect(result).toMatchObject({ outcome: "unknown", bestMove: null, depth: 3 });
    expect((await solve({ size: "9x9", line: 5 }, "1919181", { depth: 2 })).suggestedMove).toBe("1");
  });
});

test("progress reports come while a search runs", async () => {
  const controller = new AbortController();
  const reports = [];
  const onProgress = (progress) => reports.push(progress) && progress.subtreesSettled > 0 && controller.abort();
  await solve({ size: "9x6" }, "start", { signal: controller.signal, onProgress });
  expect(reports.at(-1).nodes).toBeGreaterThan(0);
});

test("closing fails the calls in progress, and later ones", async () => {
  const solver = new Solver({ size: "9x6", threads: 1, table: "1MB" });
  await solver.solve("4455");
  const running = solver.solve().catch((error) => error.code);
  await solver.close();
  expect(await running).toBe("CLOSED");
  await expect(solver.solve()).rejects.toMatchObject({ code: "CLOSED" });
});

describe("a worker that dies", { tags: "long" }, () => {
  const dying = (name, shouldDie) =>
    file(
      name,
      `import { existsSync, writeFileSync } from "node:fs";
       import { isMainThread } from "node:worker_threads";
       import game from ${JSON.stringify(DOMINEERING)};
       let moves = 0;
       const marker = ${JSON.stringify(file("died"))};
       export default { ...game, play(state, move) {
         if (!isMainThread && ++moves > 2000 * Number(${shouldDie !== "true"}) && ${shouldDie}) {
           writeFileSync(marker, "");
           process.exit(1);
         }
         game.play(state, move);
       } };`,
    );

  test("has its subtree searched again", async () => {
    const { outcome, plies } = await solve({ game: DOMINEERING });
    expect(await solve({ game: dying("once.mjs", "!existsSync(marker)") })).toMatchObject({ outcome, plies });
    expect(existsSync(file("died"))).toBe(true);
  });

  test("every time is an error, not a hang", async () => {
    await expect(solve({ game: dying("always.mjs", "true") })).rejects.toMatchObject({ code: "WORKER_FAILED" });
  });
});

test("a module that has been edited is loaded afresh", async () => {
  const wonBy = (winner) => `export default {
    start: () => Uint8Array.of(0), moves: () => [0], play: (state) => { state[0] = 1; },
    toMove: () => "first", result: (state) => (state[0] ? "${winner}" : undefined),
  };`;
  const analyze = (source) => withSolver({ game: file("edited.mjs", source) }, (solver) => solver.analyze());
  expect(await analyze(wonBy("first"))).toMatchObject({ outcome: "win" });
  expect(await analyze(wonBy("second"))).toMatchObject({ outcome: "loss" });
});

test("a caller's own mistakes come back as errors", () =>
  withSolver({ size: "9x6" }, async (solver) => {
    expect(() => new Solver({ misere: "false" })).toThrow(/must be true or false/);
    await expect(solver.solve(4455)).rejects.toMatchObject({ code: "BAD_POSITION" });
    await expect(solver.solve("start", { onProgress: () => expect.fail("mine") })).rejects.toThrow("mine");
  }));

test("a depth that was asked for comes before a proof, unless it is out of reach", { tags: "long" }, async () => {
  const game = { game: "mnk", size: "9x9", line: 5, threads: 1 };
  const { nodes } = await solve(game, "e5,e6,f5", { depth: 3 });
  expect(await solve(game, "e5,e6,f5", { depth: 3, nodes: nodes + 100 })).toMatchObject({ depth: 3 });
  expect(await solve({ size: "6x5" }, "start", { depth: 30, time: "20s" })).toMatchObject({ outcome: "draw" });
});

test("solvers that are closed give their memory back", { tags: "long" }, async () => {
  const script = `import { Solver } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/src/index.js")))};
    const kept = [];
    for (let round = 0; round < 16; round++) {
      kept.push(new Solver({ threads: 1, table: "64MB" }));
      await kept[round].solve("4453", { nodes: 100_000 });
      await kept[round].close();
    }
    console.log(process.resourceUsage().maxRSS / 1024);`;
  const { stdout } = await launch(process.execPath, [file("many.mjs", script)]).ended;
  expect(Number.parseFloat(stdout)).toBeLessThan(500);
});

test("any number of calls may share a signal, with one listener on it", () =>
  withSolver({ size: "9x6" }, async (solver) => {
    const controller = new AbortController();
    const calls = Array.from({ length: 12 }, () => solver.solve("start", { signal: controller.signal }));
    expect(getEventListeners(controller.signal, "abort")).toHaveLength(1);
    controller.abort();
    expect((await Promise.all(calls)).map(({ outcome }) => outcome)).toEqual(Array(12).fill("unknown"));
  }));
