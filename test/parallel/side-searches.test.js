// Each side search, and the Monte Carlo ordering, is in use: without it one of these fails.

import { join } from "node:path";
import { expect, test } from "vitest";
import { Position } from "../../dist/src/index.js";
import { Controls } from "../../dist/src/parallel/pool/controls.js";
import { TaskRunner } from "../../dist/src/parallel/pool/task-runner.js";
import { ROOT } from "../support/command.js";
import { solve } from "../support/solvers.js";

test("deepening finds a short win on a board that is too large to ask who wins", async () => {
  const result = await solve({ size: "12x9", threads: 1 }, "9,12,5,7,4,5,8,11,8,1,11", { nodes: 3e5 });
  expect(result).toMatchObject({ outcome: "loss", exact: true });
});

test("threat-space search finds a win on a solid board", async () => {
  const result = await solve({ game: "mnk", size: "4x4x4", line: 4, threads: 1 }, "j3,m1,k2,p3,h1,o4", {
    weak: true,
    nodes: 2e5,
  });
  expect(result.outcome).toBe("win");
});

test.each([
  ["one thread's", { size: "4x4", popout: true }, "retrograde"],
  ["the threads' shared", { game: join(ROOT, "examples/teeko.js"), size: "3x3" }, "induce"],
])("%s retrograde analysis proves a draw amid cycles", async (_whose, game, kind) => {
  const kinds = new Set();
  const result = await solve(game, "start", { nodes: 5e6, onTask: (task) => kinds.add(task.kind) });
  expect([result.outcome, kinds.has(kind)]).toEqual(["draw", true]);
});

test("a thread corrects the order of a vast node's moves by Monte Carlo tree search", () => {
  const { game, state } = Position.parse("start", { size: "9x6" });
  const footOfMiddle = 4 * game.rules.rows;
  const predictor = {
    expectedNodes: () => 1e8,
    order: () => game.moves(state).map((move) => ({ move, chance: 0.5, nodes: 1e8 })),
    chanceOfPassing(position) {
      if (position[footOfMiddle] === 0) return 0.5;
      return (position[footOfMiddle] === 1) === (game.toMove(position) === "first") ? 0.8 : 0.2;
    },
  };
  const engine = { predictor, tableUse: () => ({ probes: 0, hits: 0 }) };
  const runner = new TaskRunner(game, engine, Controls.forThreads(1, false), 0, 0);
  const { output } = runner.run({ kind: "order", input: { state, bound: 1, leastNodes: 0, patience: {} }, limits: {} });
  expect(output[0].move).toBe(4);
});
