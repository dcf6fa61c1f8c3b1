// Who began and who moves. Whatever speaks of either counts, and a falsehood is never outranked in silence.

import fc from "fast-check";
import { expect, test } from "vitest";
import { ArbreError, Position } from "../../dist/src/index.js";
import { randomLine, randoms, seeded } from "../support/positions.js";

/** The empty cell, the mark that usually begins, and the other. The last three need the option `marks`. */
const KNOWN_MARKS = [".xo", "012", "⚪🔴🟡"];
const ALL_MARKS = [...KNOWN_MARKS, ".ab", "🌑🐱🐶", "934"];
const other = (player) => (player === "first" ? "second" : "first");

/** Each way to say something, given the mark that began, the other, the mover's, the waiting side's and the player to move. */
const SAYINGS = {
  first: ({ opener }) => ({ options: { first: opener } }),
  marks: ({ opener, follower, empty }) => ({ options: { marks: [opener, follower, empty] } }),
  toMove: ({ player }) => ({ options: { toMove: player } }),
  "to move": ({ mover }) => ({ caption: `Player ${mover} to move` }),
  "'s turn": ({ mover }) => ({ caption: `${mover}'s turn` }),
  "went first": ({ opener }) => ({ caption: `${opener} went first` }),
  played: ({ waiter }) => ({ caption: `${waiter} played column 1` }),
  player: ({ mover }) => ({ fields: { player: mover } }),
  starter: ({ opener }) => ({ fields: { starting_player: opener } }),
  "toMove field": ({ player }) => ({ fields: { toMove: player } }),
};

function described(position, random) {
  const [empty, ...sides] = random.pick(ALL_MARKS).match(/./gu);
  const isKnown = KNOWN_MARKS.some((marks) => marks.includes(sides[0]));
  const [opener, follower] = random.shuffled(sides);
  const [mover, waiter] = position.toMove === "first" ? [opener, follower] : [follower, opener];
  const truth = { empty, opener, follower, mover, waiter, player: position.toMove };
  const lie = { empty, opener: follower, follower: opener, mover: waiter, waiter: mover, player: other(truth.player) };

  const names = Object.keys(SAYINGS).filter((name) => random.below(3) === 0 || (name === "marks" && !isKnown));
  const lies = names.filter(() => random.below(5) === 0);
  const said = names.map((name) => SAYINGS[name](lies.includes(name) ? lie : truth));
  const merged = (part) => Object.assign({}, ...said.map((one) => one[part]));
  const rows = position.board.map((row) => row.map((cell) => ({ ".": empty, x: opener, o: follower })[cell]));
  const fields = merged("fields");
  const board =
    Object.keys(fields).length > 0
      ? JSON.stringify({ board: rows, ...fields })
      : rows.map((row) => row.join(" ")).join("\n");
  const text = [...said.flatMap(({ caption }) => caption ?? []), board].join("\n");
  return { text, options: merged("options"), truths: names.filter((name) => !lies.includes(name)), lies };
}

const OF_OPENER = ["first", "marks", "went first", "starter"];
const OF_MOVER = ["to move", "'s turn", "played", "player"];
const OF_PLAYER = ["toMove", "toMove field"];

test.each([
  ["tic-tac-toe", { game: "tictactoe" }],
  ["Connect Four", { size: "5x4" }],
  ["PopOut", { size: "5x4", popout: true }],
])("in %s, any mix of true and false statements gives the right position or a refusal", (_name, rules) => {
  const { game } = Position.parse("start", rules);
  const counts = { read: 0, refused: 0 };
  const property = fc.property(randoms, (random) => {
    const position = Position.after(game, randomLine(game, random, 3 + random.below(game.cells)));
    const { text, options, truths, lies } = described(position, random);
    // A text that only lies, or is silent, may be a true account of another position.
    const kinds = [OF_OPENER, OF_MOVER, OF_PLAYER].map((kind) => kind.some((name) => truths.includes(name)));
    fc.pre(position.board.flat().join("").match(/x|o/g)?.length > 2);
    fc.pre(rules.popout ? kinds.filter(Boolean).length >= 2 : kinds[0] || kinds[1]);
    try {
      expect(Position.parse(text, { game, ...options }).state, text).toEqual(position.state);
      expect(lies, text).toEqual([]);
      counts.read++;
    } catch (error) {
      if (!(error instanceof ArbreError)) throw error;
      expect(lies, `${text}\n${error.message}`).not.toEqual([]);
      counts.refused++;
    }
  });
  fc.assert(property, seeded(600));
  expect(Math.min(counts.read, counts.refused)).toBeGreaterThan(100);
});

const POPOUT = { size: "4x4", popout: true };

test.each([
  [
    "Player 2 to move\n1 1 0\n2 0 0\n2 0 0",
    { game: "tictactoe", marks: "1,2,0" },
    /`marks`.* goes against "player 2 to move"/,
  ],
  ["O to move\nxo.\n...\n...", { game: "tictactoe", first: "x" }, /`first: "x"` goes against "o to move"/],
  ['{"board": "xo./.../...", "player": 0}', { game: "tictactoe" }, /`first: "x"`/],
  ['{"board": [1, 2, 0, 0, 0, 0, 0, 0, 0], "turn": 2}', { game: "tictactoe" }, /`first: "x"`/],
  ["..../..../xo../xo..", POPOUT, /counts cannot tell who moves/],
  ["..../..../xo../xo..", { ...POPOUT, first: "x" }, /counts cannot tell who moves/],
  ['["D_Yellow", "D_Red"]', { first: "red" }, /goes against the moves/],
])("%j is refused under %j", (text, options, message) => expect(() => Position.parse(text, options)).toThrow(message));

test.each([
  "Current player: 2\n1 1 0\n2 2 0\n0 0 0",
  "Next: -1\n1 1 0\n-1 -1 0\n0 0 0",
  "轮到O\nxx.\noo.\n...",
  "Noughts to play\nxx.\noo.\n...",
  '{"board": "xx.oo....", "isXTurn": false}',
  '{"board": [1, 1, 0, 2, 2, 0, 0, 0, 0], "player_id": 2}',
])("%j names a side in a way that is not understood, and is refused", (text) =>
  expect(() => Position.parse(text, { game: "tictactoe" })).toThrow(/names a side.*`first: /),
);

test("a field inside another speaks too", () =>
  expect(Position.parse('{"board": "xx.oo....", "meta": {"turn": "O"}}', { game: "mnk" }).text).toBe("oo./xx./..."));

test("in PopOut a caption may name a mark of the user's own", () => {
  const text = "b to move\n..../ab../ab../ab..";
  expect(Position.parse(text, { ...POPOUT, marks: "a,b,." })).toMatchObject({ toMove: "second", sides: ["a", "b"] });
});
