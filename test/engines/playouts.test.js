import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { GeneralEngine } from "../../dist/src/engines/general/general-engine.js";
import { Playouts } from "../../dist/src/engines/general/playouts.js";
import { shareTable, trialsIn } from "../../dist/src/engines/general/shared-table.js";
import { loadGame, Position } from "../../dist/src/index.js";
import { ROOT } from "../support/command.js";
import { minimax } from "../support/minimax.js";
import { between, randomLine, randoms, seeded } from "../support/positions.js";

const example = (name, options) => loadGame({ game: join(ROOT, "examples", name), ...options });
/** The rules alone, as a newcomer would write them. */
const withoutHints = (game) => ({ ...game, order: undefined, evaluate: undefined, symmetries: undefined });

function search(game, state, { trials = [0, 0], nodes } = {}) {
  const table = shareTable(2 ** 22);
  trialsIn(table).set(trials);
  const budget = new Budget({ nodes });
  const bounds = new GeneralEngine(game, table).search(state, 1, budget);
  return { bounds, nodes: budget.nodes, trials: [...trialsIn(table)] };
}

test("playouts like the centre of a Hex board best, and say the same again", async () => {
  const game = await example("hex.js", { size: "3x3" });
  const chances = () => game.moves(game.start()).map(new Playouts(game).chancesAt(game.start(), 1, 5000, new Budget()));
  expect(chances().indexOf(Math.max(...chances()))).toBe(4);
  expect(chances()).toEqual(chances());
});

test.each([
  ["hex.js", { size: "4x4" }, [4, 6]],
  ["dots-and-boxes.js", { size: "2x2" }, [0, 2]],
])("a search of %s that playouts reorder agrees with minimax", { tags: "long" }, async (name, options, plies) => {
  const game = withoutHints(await example(name, options));
  const valueAt = minimax(game);
  const property = fc.property(randoms, between(...plies), (random, length) => {
    const { state } = Position.after(game, randomLine(game, random, length));
    fc.pre(game.result(state) === undefined);
    const { bounds } = search(game, state, { trials: [1000, 1000] });
    expect(bounds.min > 0).toBe(valueAt(state) > 0);
    expect(bounds.min > 0 || bounds.max <= 0).toBe(true);
  });
  fc.assert(property, seeded(8));
});

test("the trials keep playouts in Hex, where they save nodes, and the search repeats", { tags: "long" }, async () => {
  const game = withoutHints(await example("hex.js", { size: "5x4" }));
  const judged = search(game, game.start());
  expect(search(game, game.start())).toEqual(judged);
  const failedTrials = [1000, 0];
  const without = search(game, game.start(), { trials: failedTrials, nodes: 2 * judged.nodes });
  expect(without.nodes).toBe(2 * judged.nodes);
});

test("the trials refuse playouts in Breakthrough", async () => {
  const game = await example("breakthrough.ts");
  const [trials, passed] = search(game, game.start(), { nodes: 50_000 }).trials;
  expect(trials).toBeGreaterThan(20);
  expect(passed / trials).toBeLessThan(0.5);
});
