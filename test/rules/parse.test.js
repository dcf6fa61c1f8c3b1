import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ArbreError, loadGame, Position } from "../../dist/src/index.js";
import { cellName } from "../../dist/src/rules/games/grid.js";
import { after } from "../support/minimax.js";
import { anyRules, between, lineGame, randomLine, randoms, seeded } from "../support/positions.js";

const rowsOf = (game, state) => game.symbolRows(state);
const asDigit = (symbol) => ".xo".indexOf(symbol);

function cellsOf(game, line) {
  let state = game.start();
  return line.map((move) => {
    const cell = cellName(game.rules, game.landing(state, move));
    state = after(game, state, move);
    return cell;
  });
}

const FORMS = {
  "canonical text": ({ text }) => text,
  cells: ({ game, line }) => cellsOf(game, line).join(",").toUpperCase(),
  "one-line diagram": ({ game, state }) =>
    rowsOf(game, state)
      .map((row) => row.join(""))
      .join("/"),
  "labelled picture": ({ game, state }) => game.draw(state),
  "saved picture": ({ game, state }) =>
    `\ufeffMy position\r\n\r\n${rowsOf(game, state)
      .map((row) => `${row.join(";").toUpperCase()}  `)
      .join("\r\n")}\r\n`,
  "grid of digits": ({ game, state }) =>
    rowsOf(game, state)
      .map((row) => row.map(asDigit).join(" "))
      .join("\n"),
  Kaggle: ({ game, state }) => JSON.stringify({ board: rowsOf(game, state).flat().map(asDigit) }),
};

const GRAVITY_FORMS = {
  commas: ({ line }) => line.map((move) => move + 1).join(", "),
  letters: ({ line }) => line.map((move) => String.fromCharCode(97 + move)).join(","),
  link: ({ line }) => `https://connect4.gamesolver.org/en/?pos=${line.map((move) => move + 1).join()}`,
};

function roundTrips(write, overrides, options) {
  const rules = anyRules({ columns: between(3, 19), rows: between(2, 12), ...overrides });
  const property = fc.property(rules, randoms, between(0, 60), (chosen, random, plies) => {
    const game = lineGame(chosen);
    const line = randomLine(game, random, plies);
    const { state, text } = Position.after(game, line);
    const parsed = Position.of(game, write({ game, line, state, text }), options);
    expect(parsed.state).toEqual(state);
    expect(Position.of(game, parsed.text, options).state).toEqual(state);
  });
  fc.assert(property, seeded(200));
}

describe("a position comes back from", { tags: "long" }, () => {
  const underGravity = { gravity: fc.constant(true) };
  test.each(Object.entries(FORMS))("%s", (_name, write) => roundTrips(write));
  test.each(Object.entries(GRAVITY_FORMS))("%s", (_name, write) => roundTrips(write, underGravity));
  test("columns from 0", () => roundTrips(({ line }) => line.join(), underGravity, { columnsFrom: 0 }));

  test.each([{ popout: true, size: "4x2" }, { popout: true, size: "11x4" }, { game: "nim" }])(
    "its text in %o",
    async (options) => {
      const game = await loadGame(options);
      const property = fc.property(randoms, between(0, 40), (random, plies) => {
        const { state, text } = Position.after(game, randomLine(game, random, plies));
        expect(Position.of(game, text, { toMove: game.toMove(state) }).state).toEqual(state);
      });
      fc.assert(property, seeded(200));
    },
  );
});

test.each([
  ["4450", /move 4 .*`columnsFrom: 0`/],
  ["448", /move 3 .*no such column/],
  ["4444444", /move 7 .*column is full/],
  ["43434345", /move 8 .*already over/],
  ["4 4 5", /commas/],
  ["4,453", /thousands separators/],
  ["d1,d3", /move 2 .*land on d2/],
  ["......./......./......./......./x....../...o...", /a2 is floating/],
  ["......./......./......./......./......./xxx....", /impossible stone counts/],
  ["......./......./......./......./oooo.../xxxx...", /both players have a line/],
  ["..../..../..../x...", /diagram is 4x4/],
  ["44\n45\n46", /several lines/],
  ['{"board": [1]}', /1 cells/],
  ["4".repeat(70_000), /64KB/],
])("bad position %# is refused with its cause", (text, message) => {
  expect(() => Position.of(lineGame(), text)).toThrow(message);
});

test.each([{}, { game: "mnk" }, { popout: true }, { game: "nim" }])(
  "random text never crashes the parser of %o",
  async (options) => {
    const game = await loadGame(options);
    const pieces = fc.constantFrom(...'xo._-/0123479abp,; \n|"{}[]:', "draw", '"board"', "http://", "?pos=");
    const property = fc.property(
      fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: pieces, maxLength: 60 }), fc.json()),
      (text) => {
        try {
          expect(Position.of(game, text).state).toHaveLength(game.start().length);
        } catch (error) {
          expect(error).toBeInstanceOf(ArbreError);
        }
      },
    );
    fc.assert(property, seeded(3000));
  },
);

test("a link to the explorer is never read under other rules than its own", () => {
  const link = "http://127.0.0.1:4453/?size=12x5&line=5&misere=1&pos=10";
  expect(Position.parse(link, { misere: true })).toMatchObject({
    text: "10",
    game: { name: "12 columns, 5 rows, five in a row loses" },
  });
  expect(() => Position.parse(link)).toThrow("give `misere: true`");
  expect(() => Position.parse(link, { misere: true, size: "7x6" })).toThrow("12x5");
});

test.each([
  ["..../..../..../x...", { size: "7x6" }, { size: "4x4", line: 4 }],
  [".../.x./...", {}, { game: "tictactoe", size: "3x3", line: 3 }],
  [".../.x./...", { size: "7x6", line: 4 }, { game: "tictactoe", size: "3x3", line: 3 }],
  ["example.org/?line=5&pos=44", { line: 4 }, { line: 5 }],
  ["localhost:4453/?misere&popout=off&cylinder=yes&pos=44", {}, { misere: true, cylinder: true }],
  ["x../.../...", { game: "mnk", first: "o" }, { first: "x" }],
])("the refusal of %s under %o names the options that read it", (text, options, needs) => {
  expect(() => Position.parse(text, options)).toThrow(expect.objectContaining({ needs }));
  expect(Position.parse(text, { ...options, ...needs }).result).toBeNull();
});
