import { expect, test } from "vitest";
import { checkGame, loadGame, Position, verify } from "../../dist/src/index.js";
import { scratchFiles } from "../support/command.js";
import { takeAway } from "../support/modules.js";
import { withSolver } from "../support/solvers.js";

const file = scratchFiles();
const HEX = { game: "./examples/hex.js", size: "3x3" };

test.each([
  [HEX, "b2,a1", "O . .\r\n . X .\r\n  . . .\r\n"],
  [HEX, "b2,a1", "o../.x./..."],
  [{ game: "./examples/othello.js" }, "b1", "\n. x . .\n. x x .\n. x o .\n. . . .\no to move\n"],
])("%o reads a pasted board, and its own text for it", async (options, moves, picture) => {
  const game = await loadGame(options);
  const [played, pasted] = [moves, picture].map((text) => Position.parse(text, { game }));
  expect(pasted.state).toEqual(played.state);
  expect(Position.parse(pasted.text, { game }).state).toEqual(played.state);
});

test("a board that is none of the game's, or has another side on move, is refused", async () => {
  const game = await loadGame(HEX);
  for (const text of ["xx./.../...", "x../...", "[1,1,1,1,1,1,1,1,1,1,0]"])
    expect(() => Position.parse(text, { game })).toThrow(/not read the text as a board/);
  expect(() => Position.parse("x../.../...", { game, toMove: "first" })).toThrow(/second player on move/);
});

test("a pasted board can be proven", async () => {
  const proof = await withSolver(HEX, (solver) => solver.prove("o../.x./..."));
  expect(await verify(proof, { game: HEX.game })).toMatchObject({ outcome: "win" });
});

test.each([
  ["loses whose turn it is", "parse: (text) => Uint16Array.of(Number(text), 0)", /another position/],
  ["reads nothing", "parse: () => undefined", /must read what draw/],
])("check-game finds a parse that %s", async (name, parse, message) => {
  const game = file(`${name}.mjs`, takeAway(`draw: (state) => String(state[0]), ${parse}`));
  await expect(checkGame({ game })).rejects.toThrow(message);
});
