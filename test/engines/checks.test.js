import { expect, test } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { Position } from "../../dist/src/index.js";
import { smallKernel } from "../support/engines.js";

test.each([
  ["a stone that floats", [3], 1],
  ["a line that is complete", [0, 1, 2, 3], 2],
])("the checked kernel traps on %s, which the usual one takes on trust", (_, cells, stone) => {
  const { game, state } = Position.parse("start");
  const board = state.slice();
  for (const cell of cells) board[cell] = stone;
  const search = (tuning) => () => smallKernel(game, tuning).search(board, 1, new Budget({ nodes: 100 }));
  expect(search()).toThrow(WebAssembly.RuntimeError);
  expect(search({ checked: false })).not.toThrow();
});
