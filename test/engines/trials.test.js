import { expect, test } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { rankWithTrials } from "../../dist/src/engines/trials.js";
import { Position } from "../../dist/src/index.js";

const { game, state } = Position.parse("start", { size: "9x6" });
const GOOD_COLUMN = 4;

/** Whoever takes the foot of one column wins. This sees that once there are two stones, and till then gives them `earlyChance`. */
function shortSighted(expectedNodes, earlyChance) {
  return {
    expectedNodes: () => expectedNodes,
    rankMoves: () => game.moves(state).map((move) => ({ move, chance: 0.5, nodes: expectedNodes })),
    chanceOfPassing(position) {
      const owner = position[GOOD_COLUMN * game.rules.rows];
      if (owner === 0) return 0.5;
      const chance = game.cells - game.count(position, 0) < 2 ? earlyChance : 0.8;
      return (owner === 1) === (game.toMove(position) === "first") ? chance : 1 - chance;
    },
  };
}

test.each([
  ["find the move that pays later, in a vast search", 1e8, 0.5, GOOD_COLUMN],
  ["find it even if it looks the worst at first", 1e8, 0.1, GOOD_COLUMN],
  ["are not worth their time in a small one", 1e6, 0.5, 0],
])("trials %s", (_, nodes, earlyChance, move) => {
  const ranking = rankWithTrials(game, shortSighted(nodes, earlyChance), state, 1, 0, new Budget());
  expect(ranking[0].move).toBe(move);
  expect(ranking.map((ranked) => ranked.move).sort()).toEqual(game.moves(state));
});
