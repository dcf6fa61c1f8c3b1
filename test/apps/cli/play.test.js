/** @module-tag long */

import fc from "fast-check";
import { expect, test } from "vitest";
import { Position } from "../../../dist/src/index.js";
import { piped } from "../../support/command.js";
import { minimax } from "../../support/minimax.js";
import { between, lineGame, optionsOf, randomLine, randoms, seeded } from "../../support/positions.js";
import { withSolver } from "../../support/solvers.js";

test("piped moves, a bad move, a hint and undo all work, and the game ends with the input", async () => {
  const { status, stdout } = await piped("b2\nb2\nhint\nundo\na1\n", "play --game tictactoe --level perfect --seed 1");
  expect(status).toBe(0);
  expect(stdout).toMatch(/the cell is taken.*Try \w\d \(draws\).*The game so far: a1,b2\n$/s);
});

test("the same seed gives the same game", async () => {
  const play = async () => (await piped("1\n2\n3\n4\n5\n", "play --level easy --seed 7")).stdout;
  expect(await play()).toBe(await play());
});

test("a move says whether it is unproven or from the book", async () => {
  expect((await piped("", "play --size 9x7 --table 4MB --side second --level perfect --time 300ms")).stdout).toMatch(
    /unproven/,
  );
  expect((await piped("", "play --side second --level perfect")).stdout).toMatch(
    /arbre plays 4 \(wins in 41, from the book\)/,
  );
});

test("the perfect level never gives anything away", () => {
  const game = lineGame({ columns: 5, rows: 3, line: 3 });
  const valueAt = minimax(game);
  return withSolver(optionsOf(game.rules), (solver) => {
    const property = fc.asyncProperty(randoms, between(0, 10), async (random, plies) => {
      const position = Position.after(game, randomLine(game, random, plies));
      fc.pre(game.result(position.state) === undefined);
      const { move } = await solver.chooseMove(position, { seed: random.below(100) });
      const value = valueAt(position.play(move).state);
      expect(Math.sign(value) - value).toBe(valueAt(position.state));
    });
    return fc.assert(property, seeded(200));
  });
});
