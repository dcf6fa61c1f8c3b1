import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadGame, Position } from "../../dist/src/index.js";
import { notationOf } from "../../dist/src/rules/notation/position.js";
import { ROOT, scratchFiles } from "../support/command.js";
import { asResult, iteratedMinimax, minimax } from "../support/minimax.js";
import { between, latePosition, lineGame, optionsOf, randomLine, randoms, seeded } from "../support/positions.js";
import { solve, withSolver } from "../support/solvers.js";

const file = scratchFiles();

async function agreesOnRandomGames(options, reference, plies, runs) {
  const game = await loadGame(options);
  const valueAt = reference(game);
  await withSolver(options, (solver) => {
    const property = fc.asyncProperty(randoms, between(...plies), async (random, length) => {
      const { state, text } = Position.after(game, randomLine(game, random, length));
      expect(await solver.solve(text)).toMatchObject(asResult(valueAt(state)));
    });
    return fc.assert(property, seeded(runs));
  });
}

test("nim follows the xor rule (Bouton 1901)", () =>
  withSolver({ game: "nim" }, (solver) => {
    const property = fc.asyncProperty(fc.array(between(0, 9), { minLength: 1, maxLength: 4 }), async (heaps) => {
      const { outcome } = await solver.solve(heaps.join());
      expect(outcome).toBe(heaps.reduce((a, b) => a ^ b) === 0 ? "loss" : "win");
    });
    return fc.assert(property, seeded(100));
  }));

test("one nim heap is taken at once", async () => {
  expect(await solve({ game: "nim" }, "100")).toMatchObject({
    outcome: "win",
    plies: 1,
    bestMove: "1:100",
    score: null,
  });
});

test("Kalah, with its extra turns, agrees with minimax", { tags: "long" }, () =>
  agreesOnRandomGames({ game: join(ROOT, "examples/kalah.js") }, minimax, [12, 20], 25),
);

test("Domineering, with its symmetries, agrees with minimax", { tags: "long" }, () =>
  agreesOnRandomGames({ game: join(ROOT, "examples/domineering.js") }, minimax, [4, 8], 25),
);

test.each([
  { size: "3x3", line: 3 },
  { size: "4x2", line: 3 },
  { size: "2x4", line: 3, cylinder: true },
])("PopOut %o agrees with minimax over its cycles", (options) =>
  agreesOnRandomGames({ ...options, popout: true }, iteratedMinimax, [0, 14], 30),
);

test("PopOut on 4x4 is a draw", { tags: "long" }, async () => {
  expect(await solve({ size: "4x4", popout: true })).toMatchObject({ outcome: "draw", score: null });
});

test("a game with cycles that is too large to colour is unknown, not drawn", async () => {
  expect(await solve({ popout: true }, "start", { nodes: 50_000 })).toMatchObject({
    outcome: "unknown",
    bestMove: null,
  });
});

test("a board over 128 bits agrees with minimax", () => {
  const game = lineGame({ columns: 14, rows: 10, line: 6 });
  return withSolver(optionsOf(game.rules), (solver) => {
    const property = fc.asyncProperty(randoms, async (random) => {
      const state = latePosition(game, random, 8);
      expect(await solver.solve(notationOf(game).writeState(state))).toMatchObject(asResult(minimax(game)(state)));
    });
    return fc.assert(property, seeded(15));
  });
});

test("a module may fill the same arrays again at every call", async () => {
  const source = `import kalah from ${JSON.stringify(String(pathToFileURL(join(ROOT, "examples/kalah.js"))))};
    export default (parameters) => {
      const game = kalah(parameters);
      const [list, key, image] = [[], game.start(), game.start()];
      const refilled = (array, contents) => Object.assign(array, contents);
      return {
        ...game,
        moves: (state) => refilled(list, { ...game.moves(state), length: game.moves(state).length }),
        key: (state) => refilled(key, state),
        symmetries: (state) => [refilled(image, state)],
      };
    };`;
  const params = { pits: 3, seeds: 2 };
  const plain = await loadGame({ game: join(ROOT, "examples/kalah.js"), params });
  const result = await solve({ game: file("thrifty.mjs", source), params, threads: 1 });
  expect(result).toMatchObject(asResult(minimax(plain)(plain.start())));
});
