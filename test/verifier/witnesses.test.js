import fc from "fast-check";
import { expect, test } from "vitest";
import { WitnessFinder } from "../../dist/src/engines/witnesses/witnesses.js";
import { Seeded } from "../../dist/src/rules/games/seeded.js";
import { Pairing } from "../../dist/src/verifier/pairing.js";
import { readWitness } from "../../dist/src/verifier/record-check.js";
import { minimax, reachable } from "../support/minimax.js";
import { anyRules, latePosition, lineGame, randoms, seeded } from "../support/positions.js";

/** Stacked cells, playable ones and any at all, so that most pairs are allowed and some are not. */
function randomRecord(game, state, random) {
  const playable = game.moves(state).map((move) => game.landing(state, move));
  const empty = [...state.keys()].filter((cell) => cell < game.cells && state[cell] === 0);
  const pairs = Array.from({ length: random.below(4) }, () => {
    const cell = random.pick(empty);
    const kinds = [
      [cell, cell + 1],
      [cell, cell + 1],
      [random.pick(playable), random.pick(playable)],
      [cell, random.pick(empty)],
    ];
    return random.pick(kinds).sort((a, b) => a - b);
  });
  const isOdd = game.rules.gravity && empty.length % 2 === 1;
  return [1 + pairs.length, ...(isOdd ? [random.below(game.rules.columns + 1)] : []), ...pairs.flat()];
}

/** Tries the finder's witnesses and random ones. Returns how many the verifier accepted. */
function expectSoundWitnesses(game, finder, state, value, random, tries) {
  const faultOf = (record, mustWin) => {
    const numbers = [...record];
    return new Pairing(
      game,
      state,
      readWitness(game, state, () => numbers.shift()),
    ).fault(mustWin);
  };
  let accepted = 0;
  for (const mustWin of [false, true]) {
    const found = finder.find(state, mustWin);
    if (found && faultOf(found, mustWin)) expect.fail(`${game.name} ${state}: ${faultOf(found, mustWin)}`);
    for (const record of [found, ...Array.from({ length: tries }, () => randomRecord(game, state, random))]) {
      if (!record || faultOf(record, mustWin)) continue;
      if (value > (mustWin ? -1 : 0)) expect.fail(`${game.name} ${state}: the witness ${record} is false`);
      accepted++;
    }
  }
  return accepted;
}

function expectSoundOnBoard(rules) {
  const game = lineGame(rules);
  const [finder, valueAt, random] = [new WitnessFinder(game), minimax(game), new Seeded(3)];
  let accepted = 0;
  for (const state of reachable(game).filter((one) => game.result(one) === undefined))
    accepted += expectSoundWitnesses(game, finder, state, valueAt(state), random, 4);
  expect(accepted).toBeGreaterThan(100);
}

test.each([
  { columns: 4, rows: 3, line: 3 },
  { columns: 3, rows: 4, line: 3 },
  { columns: 2, rows: 6, line: 3, cylinder: true },
  { columns: 4, rows: 3, line: 3, misere: true },
  { columns: 3, rows: 3, line: 3, gravity: false },
  { columns: 3, rows: 3, line: 3, gravity: false, misere: true },
])("minimax confirms every witness accepted on any position of %j", expectSoundOnBoard);

test.each([
  { columns: 4, rows: 4, line: 3 },
  { columns: 4, rows: 4 },
  { columns: 3, rows: 5, line: 3 },
  { columns: 5, rows: 3, line: 3 },
  { columns: 3, rows: 5, cylinder: true },
  { columns: 4, rows: 4, line: 3, misere: true },
  { columns: 5, rows: 3, misere: true },
  { columns: 3, rows: 5, line: 3, misere: true },
])("and of %j", { tags: "long" }, expectSoundOnBoard);

test.each([
  { columns: 4, rows: 3, line: 3 },
  { columns: 3, rows: 4, line: 3 },
])("and every witness of one pair on %j", (rules) => {
  const game = lineGame(rules);
  const valueAt = minimax(game);
  const wins = reachable(game).filter((state) => game.result(state) === undefined && valueAt(state) > 0);
  const accepted = wins.flatMap((state) => {
    const empty = [...state.keys()].filter((cell) => state[cell] === 0);
    const oddColumns = game.count(state, 0) % 2 === 1 ? [-1, 0, 1, 2, 3] : [-1];
    const witnesses = oddColumns.flatMap((oddColumn) =>
      empty.flatMap((a) => empty.map((b) => ({ oddColumn, pairs: [[a, b]] }))),
    );
    return witnesses
      .filter((witness) => !new Pairing(game, state, witness).fault(false))
      .map((witness) => [state.join(""), witness]);
  });
  expect(wins.length).toBeGreaterThan(1000);
  expect(accepted).toEqual([]);
});

test("under misère, version 2 knows only of lines that hold a cell of the opponent's share", () => {
  const game = lineGame({ columns: 4, rows: 3, misere: true });
  const pairing = new Pairing(game, game.start(), { oddColumn: -1, pairs: [[0, 3]] });
  expect([pairing.fault(true, 2), pairing.fault(true, 3)]).toEqual(["the witness may complete a line", undefined]);
});

test("the top of one column and the bottom of the next are not stacked", () => {
  const game = lineGame({ columns: 4, rows: 3 });
  expect(new Pairing(game, game.start(), { oddColumn: -1, pairs: [[2, 3]] }).fault(false)).toMatch(/cannot pair/);
});

test("minimax confirms the witnesses accepted on late positions under any rules", { tags: "long" }, () => {
  let accepted = 0;
  fc.assert(
    fc.property(anyRules(), randoms, (rules, random) => {
      const game = lineGame(rules);
      const state = latePosition(game, random, rules.gravity ? 8 + random.below(5) : 6);
      fc.pre(state !== undefined);
      accepted += expectSoundWitnesses(game, new WitnessFinder(game), state, minimax(game)(state), random, 20);
    }),
    seeded(300),
  );
  expect(accepted).toBeGreaterThan(300);
});
