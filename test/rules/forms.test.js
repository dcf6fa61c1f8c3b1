// Positions in the forms that people's programs print, and that players write down.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Position } from "../../dist/src/index.js";
import { cellName } from "../../dist/src/rules/games/grid.js";
import { after } from "../support/minimax.js";
import { between, lineGame, randomLine, randoms, seeded } from "../support/positions.js";

const marked = (rows, marks) => rows.map((row) => row.map((cell) => marks[".xo".indexOf(cell)]));
const drawn = (rows, marks, write) => marked(rows, marks).map(write).join("\n");
const digits = (rows) => marked(rows, [0, 1, 2]);
const labels = (rows, label = (column) => column + 1) => rows[0].map((_, column) => label(column));
const boxed = (cells) => `| ${cells.join(" | ")} |`;
const numpy = (rows) => `[${rows.map((row) => `[${row.join(" ")}]`).join("\n ")}]`;

const GRIDS = {
  "a Markdown table": (rows) =>
    `${boxed(labels(rows))}\n${boxed(labels(rows, () => ":-:"))}\n${drawn(rows, ".XO", boxed)}`,
  "a Markdown table of dashes": (rows) =>
    `|${labels(rows, (column) => "abcdefg"[column]).join("|")}|\n|${"-|".repeat(rows[0].length)}\n${drawn(rows, "-XO", boxed)}`,
  "blank cells in a box": (rows) => `${drawn(rows, " XO", boxed)}\n+${"---+".repeat(rows[0].length)}`,
  "blank cells between bars": (rows) =>
    marked(rows, " XO")
      .map((row) => ` ${row.join(" | ")} `)
      .join(`\n${"-".repeat(4 * rows[0].length - 1)}\n`),
  "blank cells in brackets": (rows) => drawn(rows, " XO", (row) => `[${row.join("][")}]`),
  "blank cells in a spreadsheet": (rows) => drawn(rows, ["", "x", "o"], (row) => row.join(",")),
  "drawn lines": (rows) =>
    `┌${"───┬".repeat(rows[0].length)}\n${drawn(rows, "·xo", (row) => `│ ${row.join(" │ ")} │`)}`,
  "labels on every side": (rows) =>
    `${drawn(rows, "-xo", (row, y) => `${y} |${row.join(" ")}| ${y}`)}\n   ${labels(rows, (column) => column).join(" ")}`,
  emoji: (rows) =>
    `Red went first\n${drawn(rows, ["⚪", "🔴", "🟡"], (row) => row.join(""))}\n${labels(rows).join("\ufe0f\u20e3")}`,
  "red and yellow": (rows) =>
    `My game. Red went first\n\`\`\`\n${drawn(rows, ".RY", (row) => row.join(" "))}\n\`\`\`\nWho is winning?`,
  "numpy floats": (rows) => numpy(marked(rows, ["0.", "1.", "2."])),
  "numpy signs": (rows) => numpy(marked(rows, [" 0", " 1", "-1"])),
  "a numpy array": (rows) => `array(${JSON.stringify(digits(rows))}, dtype=int8)`,
  "signs without brackets": (rows) => drawn(rows, [0, 1, -1], (row) => row.join("\t")),
  "Python lists": (rows) => `board = [${drawn(rows, ["None", "'X'", "'O'"], (row) => `[${row.join(", ")}],`)}]`,
  "a list to a line": (rows) => drawn(rows, [0, 1, 2], (row) => `[${row.join(", ")}]`),
  "a Python dict": (rows) => `{'step': 3, 'done': False, 'board': [${digits(rows).flat().join(", ")}]}`,
  "a flat list": (rows) => JSON.stringify(marked(rows, ["", "X", "O"]).flat()),
  "a flat line": (rows) => marked(rows, "_XO").flat().join(""),
  "escaped line ends": (rows) => JSON.stringify(`${drawn(rows, ".xo", (row) => row.join(""))}\n`),
  PettingZoo: (rows, toMove) => {
    const [mover, rival] = toMove === "first" ? "xo" : "ox";
    return JSON.stringify({
      observation: rows.map((row) => row.map((cell) => [+(cell === mover), +(cell === rival)])),
    });
  },
};

const SAVINGS = [
  (text) => text,
  (text) => `${text.replaceAll("\n", "\r\n")}\r\n`,
  (text) => `\n${text.toUpperCase()}\n\n`,
  (text) => text.replace(/ +$/gm, ""),
];

function eachGame(rules, check) {
  const game = lineGame(rules);
  const property = fc.property(randoms, between(2, game.cells), (random, plies) => {
    const line = randomLine(game, random, plies);
    check(game, line, Position.after(game, line).state, random.pick(SAVINGS));
  });
  fc.assert(property, seeded(60));
}

describe.each([
  ["connect4", {}],
  ["tictactoe", { columns: 3, rows: 3, line: 3, gravity: false }],
])("in %s, a board comes back from", (name, rules) => {
  test.each(Object.entries(GRIDS))("%s", (_form, write) =>
    eachGame(rules, (game, _line, state, save) => {
      const text = save(write(game.symbolRows(state), game.toMove(state)));
      expect(Position.parse(text, { game: name }).state, text).toEqual(state);
    }),
  );

  test("a diagram in which o began", () =>
    eachGame(rules, (game, line, state) => {
      const text = drawn(game.symbolRows(state), ".ox", (row) => row.join(""));
      const hint = line.length % 2 === 0 ? { first: "o" } : {};
      expect(Position.of(game, text, hint).state).toEqual(state);
      expect(Position.of(game, `${text}\n${line.length % 2 ? "X" : "O"} to move`).state).toEqual(state);
    }));
});

function statesAlong(game, line) {
  const states = [game.start()];
  for (const move of line) states.push(after(game, states.at(-1), move));
  return states;
}

const cellsOf = (game, line) =>
  statesAlong(game, line)
    .slice(0, -1)
    .map((state, ply) => cellName(game.rules, game.landing(state, line[ply])));
const inPairs = (moves) =>
  moves.filter((_, ply) => ply % 2 === 0).map((_, turn) => moves.slice(2 * turn, 2 * turn + 2));

test.each(
  Object.entries({
    "numbered plies": (_game, line) => line.map((move, ply) => `${ply + 1}.${move + 1}`).join(" "),
    "numbered turns": (game, line) =>
      `${inPairs(cellsOf(game, line))
        .map((pair, turn) => `${turn + 1}. ${pair.join(" ")}`)
        .join(" ")} 1-0`,
    "a turn to a line": (_game, line) =>
      inPairs(line)
        .map((pair, turn) => `${turn + 1})\t${pair.map((move) => move + 1).join("  ")}`)
        .join("\n"),
    dashes: (_game, line) => `Moves: ${line.map((move) => move + 1).join("-")}`,
    underscores: (game, line) => cellsOf(game, line).join("_"),
    "a JSON list": (_game, line) => JSON.stringify(line.map((move) => move + 1)),
    "a Kaggle replay": (game, line) => {
      const steps = statesAlong(game, line).map((state) => [
        { observation: { board: digits(game.symbolRows(state)).flat() } },
      ]);
      return JSON.stringify({ configuration: { columns: 7 }, steps }, null, 4);
    },
  }),
)("the moves come back from %s", (_form, write) =>
  eachGame({}, (game, line, _state, save) => {
    const text = save(write(game, line));
    expect(Position.parse(text, {}).line, text).toEqual(line);
  }),
);

test.each([
  ["x.o..", {}, /5x1 board.*`size: "5x1"`/],
  [".../.../x..", {}, /`game: "tictactoe"`/],
  [JSON.stringify(Array(7).fill([1, 2, 0, 0, 0, 0])), {}, /look like columns.*`size: "6x7"`/],
  ["xo...../......./......./......./......./.......", {}, /floating.*top row must come first/],
  ["0 0 0 0\n1 0 0 0\n2 0 0 0", { game: "mnk" }, /4x3 board, or as 3x3.*`size: "4x3"` or `size: "3x3"`/],
  ["x 0 .\n. . .\n. . .", { game: "mnk" }, /both "0" and "\."/],
  ["x../.../...", { game: "mnk", first: "o" }, /`first: "o"` goes against the stone counts/],
  ["xo./.../...", { game: "mnk", toMove: "second" }, /`toMove: "second"` goes against the equal stone counts/],
  [",x,\n,o,", {}, /blank cells hide the edges/],
  ["[4, 4, 5", {}, /cut short/],
  ["[4, 4, ..., 5]", {}, /left out/],
  ["1. d1 d2 3. d3", {}, /numbers go from 1 to 3/],
  ["7,9,0\n7,8,40", { game: "mnk", size: "15x15" }, /coordinates/],
  ["(;FF[4];B[hh])", { game: "mnk", size: "15x15" }, /SGF/],
  ["r6/y4r1/y3yy1/r2yyr1/r1ryrry/ryrryry y", {}, /FEN is not read/],
  ["3/1x1/3 o", { game: "mnk" }, /FEN is not read/],
  ["x#o/.../...", { game: "mnk" }, /marked # is not read/],
  ["x . o\n. # .\n. . .", { game: "mnk" }, /marked # is not read/],
  [`${"-".repeat(27)}OX------XO${"-".repeat(27)} X; D3:+0;`, { game: "mnk", size: "8x8" }, /OBF is not read/],
  ["0-indexed\n3,3,4,2", {}, /give `columnsFrom: 0`/],
  ["4,0", { game: "mnk" }, /`cellsFrom`/],
  ["44", { cellsFrom: 0 }, /`cellsFrom` is for tictactoe and mnk/],
  ["5,10", { game: "mnk", cellsFrom: 1 }, /move 2 .*no such cell/],
  ["0", { game: "mnk", cellsFrom: 1 }, /no such cell/],
  ['{"moves": "333", "columnsFrom": 0}', {}, /give `columnsFrom`/],
  ['{"moves": "333", "misere": true}', {}, /give `misere: true`/],
  ['{"moves": "333", "toMove": "first"}', {}, /second player on move/],
  [`{"board":${"[".repeat(5000)}${"]".repeat(5000)}}`, {}, /nested more than 100/],
])("doubtful text %# is refused with its cause", (text, options, message) => {
  expect(() => Position.parse(text, options)).toThrow(message);
});

test("a Kaggle configuration with columns alone has 6 rows", () => {
  const text = JSON.stringify({ observation: { board: Array(48).fill(0) }, configuration: { columns: 8 } });
  expect(Position.parse(text, {}).game.rules).toMatchObject({ columns: 8, rows: 6 });
});

test.each([0, 1])("cells are read by their numbers from %i, at the top left", (cellsFrom) =>
  eachGame({ columns: 4, rows: 3, line: 3, gravity: false }, (game, line) => {
    const numbers = line.map((cell) => 4 * (2 - (cell % 3)) + Math.floor(cell / 3) + cellsFrom);
    const options = { game, cellsFrom };
    expect(Position.parse(JSON.stringify(numbers), options).line).toEqual(line);
    expect(Position.parse(numbers.slice(0, -1).join() || "start", options).play(numbers.at(-1)).line).toEqual(line);
  }),
);

test("a mark of the user's own may stand alone between bars", () => {
  const text = "| | | | |\n| | | | |\n| |*| | |\n| |*|o| |";
  expect(Position.parse(text, { marks: "*,o,." })).toMatchObject({ text: "..../..../.x../.xo.", sides: ["*", "o"] });
});

test.each([
  ["⚫🔴⚪/⚪⚪⚪/⚪⚪⚪", { game: "mnk", marks: "⚫,🔴,⚪" }, ["black", "red"]],
  ["[[0, 1, -1], [-1, -1, -1], [-1, -1, -1]]", { game: "mnk", marks: "0,1,-1" }, ["0", "1"]],
  ['["D_Yellow", "D_Red", "E_Yellow"]', {}, ["yellow", "red"]],
  ["4453", { first: "yellow" }, ["yellow", "red"]],
])("%s keeps the names of its sides", (text, options, sides) =>
  expect(Position.parse(text, options).sides).toEqual(sides),
);
