import { expect, test } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { orderByMonteCarlo } from "../../dist/src/engines/monte-carlo.js";
import { Position } from "../../dist/src/index.js";

const { game, state } = Position.parse("start", { size: "9x6" });
const GOOD_COLUMN = 4;

/** Whoever takes the foot of one column wins. This sees that once there are two stones, and till then gives them `earlyChance`. */
function shortSighted(expectedNodes, earlyChance) {
  return {
    expectedNodes: () => expectedNodes,
    order: () => game.moves(state).map((move) => ({ move, chance: 0.5, nodes: expectedNodes })),
    chanceOfPassing(position) {
      const owner = position[GOOD_COLUMN * game.rules.rows];
      if (owner === 0) return 0.5;
      const chance = game.cells - game.count(position, 0) < 2 ? earlyChance : 0.8;
      return (owner === 1) === (game.toMove(position) === "first") ? chance : 1 - chance;
    },
  };
}

test.each([
  ["finds the move that pays later, in a vast search", 1e8, 0.5, GOOD_COLUMN],
  ["finds it even if it looks the worst at first", 1e8, 0.1, GOOD_COLUMN],
  ["is not worth its time in a small one", 1e6, 0.5, 0],
])("Monte Carlo tree search %s", (_, nodes, earlyChance, move) => {
  const order = orderByMonteCarlo(game, shortSighted(nodes, earlyChance), state, 1, 0, new Budget());
  expect(order[0].move).toBe(move);
  expect(order.map((ordered) => ordered.move).sort()).toEqual(game.moves(state));
});
