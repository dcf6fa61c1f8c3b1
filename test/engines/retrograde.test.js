import { expect, test } from "vitest";
import { nodeHost } from "../../dist/src/hosts/node/host.js";
import { loadGame, Position } from "../../dist/src/index.js";
import { scratchFiles } from "../support/command.js";
import { asResult, iteratedMinimax } from "../support/minimax.js";
import { solve, withSolver } from "../support/solvers.js";

const file = scratchFiles();

/** A token on a seeded graph with cycles, extra turns and a few ends. The last number of the state does not matter. */
const maze = file(
  "maze.mjs",
  `export default ({ params: { seed, places } }) => {
    const draw = (place, salt) => (Math.imul(Math.imul(place + seed, 0x9e3779b1) >>> 9 ^ salt * 7919, 0x85ebca6b) >>> 8);
    return {
      cycles: true,
      start: () => Int32Array.of(0, 0, 0),
      moves: (state) => [1, 2, 3].slice(0, state[0] === 0 ? 3 : 1 + (draw(state[0], 0) % 3)),
      play(state, move) {
        state[1] ^= Number(draw(state[0], 4) % 9 > 0);
        state[0] = 1 + (draw(state[0], move) % places);
        state[2] = move % 2;
      },
      key: (state) => state.slice(0, 2),
      toMove: (state) => (state[1] ? "second" : "first"),
      result: (state) => (state[0] > 0 ? ["first", "second", "draw"][draw(state[0], 5) % 24] : undefined),
    };
  };`,
);

test.each([1, 3])(
  "retrograde analysis on %d threads agrees with minimax over cycles",
  { tags: "long" },
  async (threads) => {
    const options = { game: maze, params: { seed: threads, places: 5000 } };
    const game = await loadGame(options);
    const valueAt = iteratedMinimax(game);
    const positions = [Position.parse("start", { game })];
    for (const position of positions)
      if (positions.length < 150) positions.push(...position.moves().map((move) => position.play(move)));
    const open = positions.filter(({ result }) => !result);
    await withSolver({ ...options, threads }, async (solver) => {
      for (const position of open)
        expect(await solver.solve(position)).toMatchObject(asResult(valueAt(position.state)));
    });
    expect(new Set(open.map(({ state }) => Math.sign(valueAt(state)))).size).toBe(3);
  },
);

test("Teeko on 4x3 is a draw, whatever the first move", { tags: "long" }, async () => {
  const { moves } = await withSolver({ game: "./examples/teeko.js", size: "4x3" }, (solver) => solver.analyze());
  expect(moves.map(({ outcome }) => outcome)).toEqual(Array(12).fill("draw"));
});

test("past the memory limit the answer is unknown, with the reason", { tags: "long" }, async () => {
  const { memoryBytes } = nodeHost;
  nodeHost.memoryBytes = 2 ** 20;
  const result = await solve({ game: "./examples/teeko.js", size: "4x3" }).finally(() =>
    Object.assign(nodeHost, { memoryBytes }),
  );
  expect(result).toMatchObject({ outcome: "unknown", reason: expect.stringMatching(/positions can be reached.* MB/) });
});
