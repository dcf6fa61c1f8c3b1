// Random games and positions for the property tests.

import fc from "fast-check";
import { LineGame } from "../../dist/src/rules/games/line-game.js";
import { Seeded } from "../../dist/src/rules/games/seeded.js";
import { after } from "./minimax.js";

/** FUZZ=20 runs twenty times the cases, from a new seed. */
const FUZZ = Number(process.env.FUZZ ?? 1);

export function seeded(runs) {
  return { seed: FUZZ > 1 ? Date.now() : 2026, numRuns: runs * FUZZ, endOnFailure: true };
}

export const STANDARD = { columns: 7, rows: 6, line: 4, gravity: true, misere: false, cylinder: false, popout: false };

export function lineGame(rules = {}) {
  return new LineGame({ ...STANDARD, ...rules });
}

export function optionsOf({ columns, rows, slices, gravity, ...flags }) {
  const size = slices ? `${columns / slices}x${rows}x${slices}` : `${columns}x${rows}`;
  return { game: gravity ? "connect4" : "mnk", size, ...flags };
}

export const randoms = fc.noBias(fc.nat()).map((seed) => new Seeded(seed));

export const between = (min, max) => fc.noBias(fc.integer({ min, max }));

export function anyRules(overrides = {}) {
  return fc.record({
    columns: between(1, 8),
    rows: between(1, 7),
    line: between(3, 5),
    gravity: fc.boolean(),
    misere: fc.boolean(),
    cylinder: fc.boolean(),
    popout: fc.constant(false),
    ...overrides,
  });
}

/** Here `columns` is drawn for one slice. */
export function solidRules(overrides = {}) {
  const sides = { columns: between(1, 5), rows: between(1, 5), slices: between(2, 5) };
  return anyRules({ ...sides, line: between(2, 5), cylinder: fc.constant(false), ...overrides }).map((rules) => ({
    ...rules,
    columns: rules.columns * rules.slices,
  }));
}

function freeCells(game, random, empties) {
  const { columns, rows, gravity } = game.rules;
  const cells = Array.from({ length: game.cells }, (_, cell) => cell);
  if (!gravity) return random.shuffled(cells).slice(0, empties);
  const free = [];
  const heights = Array(columns).fill(rows);
  // Deep wells are where the reply rules have most to say.
  const favourites = random.shuffled([...heights.keys()]).slice(0, 1 + random.below(columns));
  // The column that holds bit 64 is where a wide board's two words meet.
  const seam = Math.floor(64 / (rows + 1));
  if (seam < columns && random.below(2) === 0) favourites.splice(2, columns, seam, seam);
  while (free.length < empties) {
    const column = favourites.some((one) => heights[one] > 0) ? random.pick(favourites) : random.below(columns);
    if (heights[column] > 0) free.push(column * rows + --heights[column]);
  }
  return free;
}

/**
 * An unfinished position with this many empty cells, or undefined if none was found. Random play
 * seldom fills a large board, so the stones are dealt out and then swapped until no line is left.
 */
export function latePosition(game, random, wantedEmpties) {
  const free = freeCells(game, random, Math.min(wantedEmpties, game.cells));
  const filled = random.shuffled(
    Array.from({ length: game.cells }, (_, cell) => cell).filter((cell) => !free.includes(cell)),
  );
  const stones = new Uint8Array(game.cells);
  for (const [index, cell] of filled.entries()) stones[cell] = 1 + (index % 2);
  for (let round = 0; round < 400; round++) {
    const inLines = filled.filter((cell) => game.completesLine(stones, cell, stones[cell]));
    if (inLines.length === 0) return game.setUp(stones, filled.length % 2 === 0 ? "first" : "second");
    const cell = random.pick(inLines);
    const stone = stones[cell];
    const others = filled.filter((other) => stones[other] !== stone);
    const safe = others.filter((other) => !game.completesLine(stones, other, stone));
    const other = random.pick(safe.length > 0 ? safe : others);
    [stones[cell], stones[other]] = [stones[other], stone];
  }
  return undefined;
}

/** The moves of a random game, which may have ended. */
export function randomLine(game, random, plies) {
  const state = game.start();
  const line = [];
  while (line.length < plies && game.result(state) === undefined) {
    line.push(random.pick(game.moves(state)));
    game.play(state, line.at(-1));
  }
  return line;
}

/** The position after random moves that do not lose at once, with this many cells empty; or undefined if the game ends first. */
export function quietPosition(game, random, empties) {
  let state = game.start();
  const isOver = (one) => game.result(one) !== undefined;
  const isQuiet = (next) =>
    !isOver(next) && (game.rules.misere || !game.moves(next).some((move) => isOver(after(game, next, move))));
  for (let ply = 0; state && ply < game.cells - empties; ply++) {
    const from = state;
    state = random
      .shuffled(game.moves(from))
      .map((move) => after(game, from, move))
      .find(isQuiet);
  }
  return state;
}
