import { expect, test } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { rankWithTrials } from "../../dist/src/engines/trials.js";
import { Position } from "../../dist/src/index.js";

const { game, state } = Position.parse("start", { size: "9x6" });
const GOOD_COLUMN = 7;

/** It sees nothing in the first two plies. After them, it sees that whoever took the foot of one column wins. */
function shortSighted(expectedNodes) {
  return {
    expectedNodes: () => expectedNodes,
    rankMoves: () => game.moves(state).map((move) => ({ move, chance: 0.5, nodes: expectedNodes })),
    chanceOfPassing(position) {
      const owner = position[GOOD_COLUMN * game.rules.rows];
      if (owner === 0 || game.cells - game.count(position, 0) < 3) return 0.5;
      return (owner === 1) === (game.toMove(position) === "first") ? 0.8 : 0.2;
    },
  };
}

test.each([
  ["find the move that pays later, in a vast search", 1e8, GOOD_COLUMN],
  ["are not worth their time in a small one", 1e6, 0],
])("trials %s", (_, nodes, move) => {
  const ranking = rankWithTrials(game, shortSighted(nodes), state, 1, 0, new Budget());
  expect(ranking[0].move).toBe(move);
  expect(ranking.map((ranked) => ranked.move).sort()).toEqual(game.moves(state));
});
