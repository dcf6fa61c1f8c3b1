// Boards as they are pasted from a chat. A reading accounts for the whole text, or there is a refusal.

import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ArbreError, loadGame, Position } from "../../dist/src/index.js";
import { ROOT } from "../support/command.js";
import { lineGame, randomLine, randoms, seeded } from "../support/positions.js";
import { dressed, dressedSolid } from "./dress.js";

const TICTACTOE = { game: "tictactoe" };
const BOARD = "......./......./......./...o.../..oxx../.oxxo..";
const SWAPPED = "......./......./......./...x.../..xoo../.xoox..";

const drawn = (marks, write = (cells) => cells.join("")) =>
  BOARD.split("/")
    .map((row) => write([...row].map((cell) => marks[".xo".indexOf(cell)])))
    .join("\n");
const LETTERS = drawn(".XO", (cells) => cells.join(" "));
const EMOJI = drawn(["⚪", "🔴", "🟡"]);

describe("a random position in a random dress is never read as another", () => {
  test.each([
    ["7x6", {}, {}, 0.75],
    ["5x4", {}, { columns: 5, rows: 4 }, 0.4],
    ["7x7", {}, { rows: 7 }, 0.4],
    ["3x3", TICTACTOE, { columns: 3, rows: 3, line: 3, gravity: false }, 0.75],
    ["3x4", TICTACTOE, { columns: 3, rows: 4, line: 3, gravity: false }, 0.4],
  ])("on %s", (_size, options, rules, leastShareRead) => {
    const game = lineGame(rules);
    const wereRead = [];
    const property = fc.property(randoms, (random) => {
      const position = Position.after(game, randomLine(game, random, random.below(game.cells + 1)));
      const { text, options: marks } = dressed(position, random);
      try {
        expect(Position.parse(text, { ...options, ...marks }).board, text).toEqual(position.board);
        wereRead.push(true);
      } catch (error) {
        if (!(error instanceof ArbreError)) throw error;
        wereRead.push(false);
      }
    });
    fc.assert(property, seeded(200));
    expect(wereRead.filter(Boolean).length / wereRead.length).toBeGreaterThan(leastShareRead);
  });
});

test.each([
  [{ size: "4x4x4" }, { columns: 16, rows: 4, slices: 4 }],
  [{ size: "4x3x5" }, { columns: 20, rows: 3, slices: 5 }],
  [
    { size: "3x4x2", game: "mnk", line: 3 },
    { columns: 6, rows: 4, slices: 2, line: 3, gravity: false },
  ],
])("blocks of a solid board under %j are the right position or a refusal", (options, rules) => {
  const game = lineGame(rules);
  const wereRead = [];
  const property = fc.property(randoms, (random) => {
    const position = Position.after(game, randomLine(game, random, 8 + random.below(game.cells - 8)));
    const text = dressedSolid(position, random);
    try {
      expect([position.state, ...game.symmetries(position.state)], text).toContainEqual(
        Position.parse(text, options).state,
      );
      wereRead.push(true);
    } catch (error) {
      if (!(error instanceof ArbreError)) throw error;
      wereRead.push(false);
    }
  });
  fc.assert(property, seeded(150));
  expect(wereRead.filter(Boolean).length / wereRead.length).toBeGreaterThan(0.75);
});

test.each([
  ["examples/othello.js", "6x6"],
  ["examples/hex.js", "11x11"],
])("moves of %s that run together are split by their names", async (path, size) => {
  const game = await loadGame({ game: join(ROOT, path), size });
  const property = fc.property(randoms, (random) => {
    const { history, text } = Position.after(game, randomLine(game, random, 1 + random.below(30)));
    expect(Position.parse(history.join("").toUpperCase(), { game }).text).toBe(text);
  });
  fc.assert(property, seeded(30));
});

test.each(
  Object.entries({
    "a name before the top row": `[12:03] Bob: ${EMOJI}`,
    "a remark after the bottom row": `${LETTERS}   <- bottom row`,
    "a name before every row": drawn(".XO", (cells) => `Row: ${cells.join(" ")}`),
    "a heading between dashes": `------- Turn 9 -------\n${LETTERS}`,
    "the players' colours": `🔴 Alice vs 🟡 Bob\n${EMOJI}`,
    "a list of numbers": `Valid moves: [0, 1, 2, 3, 4, 5, 6]\n${LETTERS}`,
    "a frame": `${drawn(["⚪", "🔴", "🟡"], (cells) => `🟦${cells.join("")}🟦`)}\n${"🟦".repeat(9)}`,
    "row labels outside a frame": EMOJI.split("\n")
      .map((row, index) => `${6 - index} ⬛${row}⬛`)
      .join("\n"),
    "blue empty cells": drawn(["🟦", "🔴", "🟡"]),
    shortcodes: drawn([":black_large_square:", ":red_circle:", ":yellow_circle:"]),
    "a terminal's colours": drawn([".", "\u001b[31mX\u001b[0m", "\u001b[33mO\u001b[0m"]),
    "spaces in a box": drawn(" XO", (cells) => `|${cells.join(" ")}|`),
    "doubled bars": drawn(" XO", (cells) => `| ${cells.join(" || ")} |`),
  }),
)("a board is read with %s", (_dress, text) => expect(Position.parse(text, { first: "x" }).text).toBe(BOARD));

test.each([
  `🟡 to move\n${EMOJI}`,
  `${EMOJI}\n🟡’s turn`,
  `${LETTERS}\nTurn: O`,
  `O played column 3\nX played column 4\n${LETTERS}`,
  `O went first\n${LETTERS}`,
  `Board: ${BOARD}\n**O** to move`,
  JSON.stringify({ board: BOARD, current_player: "O" }),
  JSON.stringify({ board: BOARD, xIsNext: false }),
  JSON.stringify({ board: BOARD, status: "O to move" }),
])("stated turn %# counts", (text) => expect(Position.parse(text).text).toBe(SWAPPED));

test.each([
  ["xxx\noo.\n.o.", TICTACTOE, "ooo/xx./.x."],
  ["....\n....\nx...\no...", {}, "..../..../o.../x..."],
  ["..../..../x.../o...", {}, "..../..../x.../o..."],
  ["|a|b|c|d|\n|-|-|-|-|\n| - | - | - | - |\n| - | X | - | - |", {}, "..../.x.."],
  ["a b c d\n\n....\n....\n....\nx...", {}, "..../..../..../x..."],
  ["Moves: 3\narray([[0, 0, 1], [0, 2, 0], [1, 0, 0]])", TICTACTOE, "..x/.o./x.."],
  ["1X3O5678X", TICTACTOE, ".x./o../..x"],
  ["X|2|3\n4|O|6\n7|8|9", TICTACTOE, "x../.o./..."],
  [
    "   |   |\n X |   |\n___|___|___\n   |   |\n   | O |\n___|___|___\n   |   |\n   |   | X\n   |   |",
    TICTACTOE,
    "x../.o./..x",
  ],
  [EMOJI, { first: "Yellow" }, SWAPPED],
  [EMOJI, { first: "🔴" }, BOARD],
  [`O : first player\nX : second player\n\n7 6\n${LETTERS}`, { first: "o" }, SWAPPED],
  [`Connect 4, game 2 on 7 x 6\n${LETTERS}`, {}, BOARD],
  [
    '{"board": [-1,0,-1,-1,1,-1,-1,-1,-1], "legal_moves": [0,2,3,5,6,7,8]}',
    { ...TICTACTOE, marks: "0,1,-1" },
    ".x./.o./...",
  ],
  ['[Game "Practice"]\n\n1. a2 b3', TICTACTOE, "a2,b3"],
  ["Piles:\npile 0: 2\npile 1: 7", { game: "nim" }, "2,7"],
  ["A: 3, B: 4", { game: "nim" }, "3,4"],
  ['["D_Yellow", "D_Red", "E_Yellow"]', {}, "445"],
  ["connect4.gamesolver.org/?pos=4453&misere=off", {}, "4453"],
  ["Look at <https://connect4.gamesolver.org/?pos=4453>", {}, "4453"],
])("%j has one reading", (text, options, expected) => expect(Position.parse(text, options).text).toBe(expected));

test.each([
  [`Yellow to move\n${LETTERS}`, {}, /`first: "x"` if x did, or `first: "o"` if o did/],
  [EMOJI, {}, /`first: "red"` if 🔴 did, or `first: "yellow"`/],
  [`Next player: X\n${LETTERS}`, {}, /"next player: x" names a side.*`first: "x"`/],
  ["🔴⚪⚪⚪\n⚪⚪⚪⚪\n⚪⚪⚪⚪\n⚪⚪⚪🟡", {}, /floating/],
  [EMOJI, { first: "green" }, /neither of the marks/],
  [`You play O, against X\n${LETTERS}`, {}, /who began/],
  [`Misère\n${LETTERS}`, {}, /give `misere: true`/],
  ["Played on 8x7:\n4453", {}, /speaks of 8x7/],
  ['{"board": [-1,0,-1,-1,1,1,0,1,0], "action_mask": [1,0,1,1,0,0,0,0,0]}', TICTACTOE, /legal moves.*`marks`/],
  [`|1|2|3|4|5|6|7|\n|-|-|-|-|-|-|-|\n${`|${"![](a/sky.png)|".repeat(7)}\n`.repeat(6)}`, {}, /`marks`/],
  ["x..\n...\n...\nX to move", TICTACTOE, /"x to move" in the text goes against the stone counts/],
  ["x..\n...\n...\n\nxo.\n...\n...", TICTACTOE, /one 3x6 board, or as 3x3.*"3x6"/],
  ["x..  xo.\n...  ...\n...  ...", TICTACTOE, /one 6x3 board, or as 3x3.*"6x3"/],
  ["  |   |   |\nX |   | X | O\nX |   | X | O\nO |   | O | X", TICTACTOE, /blank cells hide the edges/],
  ["Bot: ....\n....\n....\nx...", {}, /`size: "4x4"`/],
  [LETTERS.replace("X X . .", "X * . ."), {}, /both "\." and "\*"/],
  ["[[0, 0], [1, 1], [0, 2]]", TICTACTOE, /coordinates/],
  ['["D_Red", "D_Red"]', {}, /move 2 .*other side's turn/],
  ["[4, 4]\nthen 5", {}, /nested unevenly|not valid JSON|no such column/],
  ["Here is my game: 4,4,\n5,3", {}, /moves may begin in the line of prose/],
  ["Red 4, Yellow 4\n5,3", {}, /moves may begin in the line of prose/],
  ["1. d1 d2\n2. e1 c1 (blunder)", {}, /number 2 has 3 moves/],
])("doubtful paste %# is refused with its cause", (text, options, message) => {
  expect(() => Position.parse(text, options)).toThrow(message);
});

test.each([
  [`🟡 to move\n${EMOJI}`, ["🟡 began, so here it is x, the first player, and 🔴 is o"], []],
  [`Red went first\n${EMOJI}`, [], ["🔴 began, so here it is x, the first player, and 🟡 is o"]],
  ["....\n....\n....\nx...", [], ["the position sets the game: 4 columns, 4 rows, four in a row"]],
  [LETTERS, [], []],
])("what was inferred from text %# is told", (text, notices, inferences) => {
  const told = { notices: [], inferences: [] };
  Position.parse(text, {
    onNotice: (message) => told.notices.push(message),
    onInference: (message) => told.inferences.push(message),
  });
  expect(told).toEqual({ notices, inferences });
});
