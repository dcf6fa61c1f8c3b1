// Reads a kernel's table of reasons, as kernel/partition/reason-table.ts lays it out, and tries to refute its entries.

import { WITHOUT_RULES } from "../../dist/src/engines/audit.js";
import { Budget } from "../../dist/src/engines/budget.js";
import { KernelEngine } from "../../dist/src/engines/kernel-loader/kernel-engine.js";
import { bitOf, ownTableOf } from "../../dist/src/engines/kernel-loader/layout.js";
import { planKernel, shareKernel } from "../../dist/src/engines/kernel-loader/shared-kernel.js";
import { nodeHost } from "../../dist/src/hosts/node/host.js";
import { distinctLines } from "../../dist/src/rules/games/grid.js";
import { ScoreScale } from "../../dist/src/rules/values/score-scale.js";
import { decides } from "../../dist/src/rules/values/value.js";
import { after, minimax } from "./minimax.js";
import { latePosition, quietPosition } from "./positions.js";

const WAYS = 8;
const MINIMAX_EMPTIES = 11;
const [OWNER, OPPONENT] = [1, 2];

/** The entries of the first thread's table. Each has its filled cells, and the stones and lines that it needs. */
function storedReasons({ rules, layout, memory }) {
  const view = new DataView(memory.buffer, ownTableOf(layout, 0));
  const isSet = (at, bit) => (view.getUint8(at + (bit >> 3)) >> (bit & 7)) & 1;
  const { boardBytes, stride } = layout;
  const { lineParts } = layout.reasons;
  const allLines = distinctLines(rules);
  const entries = new Map();
  for (let slot = 0; slot < WAYS * (view.getUint32(4, true) + 1); slot++) {
    const bucket = 128 + Math.floor(slot / WAYS) * WAYS * (2 * boardBytes + 16 * lineParts);
    const key = bucket + (slot % WAYS) * 2 * boardBytes;
    const lastUse = view.getUint32(key + boardBytes, true);
    if (lastUse === 0) continue;
    const filled = [];
    for (let column = 0; column < rules.columns; column++) {
      let height = isSet(key + boardBytes + 4, column) && column < 16 ? rules.rows : stride - 1;
      while (height < stride && !isSet(key, column * stride + height)) height--;
      for (let row = 0; row < height; row++) filled.push(column * rules.rows + row);
    }
    const linesAt = bucket + WAYS * 2 * boardBytes + (slot % WAYS) * 16 * lineParts;
    entries.set(lastUse, {
      filled,
      stones: filled.filter((cell) => isSet(key, bitOf(rules, cell, stride))),
      lines: allLines.filter((_, line) => isSet(linesAt, line)),
      verdict: view.getInt8(key + boardBytes + 6),
      isReached: view.getUint8(key + boardBytes + 7) === 1,
    });
  }
  return [...entries.values()];
}

/**
 * A position that meets an entry's reason, and in which no more of the owner's stones could be the opponent's; or undefined
 * if the owner is left with a line. The first player is the owner, and the position is a set-up.
 */
function worstPosition(game, { filled, stones, lines, isReached }, random) {
  const board = new Uint8Array(game.cells);
  for (const cell of filled) board[cell] = OWNER;
  const isLastBlock = (cell) => (line) =>
    line.includes(cell) && line.every((other) => other === cell || board[other] !== OWNER);
  const give = (cell) => {
    if (!game.completesLine(board, cell, OPPONENT) && !lines.some(isLastBlock(cell))) board[cell] = OPPONENT;
  };
  const spare = random.shuffled(filled.filter((cell) => !stones.includes(cell)));
  // The top stones matter most, so they go first. Then go those that would leave the owner a line.
  const isTop = (cell) => board[cell + 1] === 0 && (cell + 1) % game.rules.rows > 0;
  for (const cell of spare) if (isTop(cell) && random.below(4) > 0) give(cell);
  for (const cell of spare) if (board[cell] === OWNER && game.completesLine(board, cell, OWNER)) give(cell);
  for (const cell of spare) if (board[cell] === OWNER) give(cell);
  if (filled.some((cell) => board[cell] === OWNER && game.completesLine(board, cell, OWNER))) return undefined;
  return game.setUp(board, isReached !== game.rules.misere ? "first" : "second");
}

/** The position with one stone of the other colour, unless that makes a line. */
function recoloured(game, state, random) {
  const board = state.slice(0, game.cells);
  const cell = random.pick([...board.keys()].filter((one) => board[one] !== 0));
  if (cell === undefined || game.completesLine(board, cell, 3 - board[cell])) return state;
  board[cell] = 3 - board[cell];
  return game.setUp(board, game.toMove(state));
}

/** A kernel whose table of reasons is read after each search. */
export class ReasonSource {
  constructor(kernels, game, tuning) {
    this.game = game;
    this.shared = shareKernel(planKernel(kernels, game.rules, 1, 2 ** 19, { adviceWork: 0, ...tuning }));
    this.engine = new KernelEngine(game, this.shared, 0);
  }

  /** The entries from searches of a random position and others like it, each of at most so many nodes. */
  entries(random, { mostEmpties, nodes, colourings }) {
    const { game, shared, engine } = this;
    const empties = Math.min(game.cells, 8 + random.below(mostEmpties - 7));
    const root = quietPosition(game, random, empties) ?? latePosition(game, random, empties);
    if (!root) return [];
    const scale = new ScoreScale(empties, game.rules.misere);
    const bounds = [random.below(2), random.below(empties) - (empties >> 1)].map((score) => scale.valueOf(score));
    const { firstThread, sharedTable } = shared.layout;
    const memory = new Uint8Array(shared.memory.buffer).fill(0, firstThread);
    // What is left of this search is exact entries, which have no reasons.
    const next = after(game, root, random.pick(game.moves(root)));
    if (game.result(next) === undefined) engine.search(next, 1 - bounds[0], new Budget({ nodes }));
    memory.fill(0, ownTableOf(shared.layout, 0), sharedTable);
    // Other colourings of the same cells meet the reasons of the first, and build on them.
    for (let state = root, turn = 0; turn < colourings; state = recoloured(game, state, random), turn++)
      for (const bound of bounds) engine.search(state, bound, new Budget({ nodes }));
    return storedReasons(shared);
  }
}

/** Solves the worst positions that entries allow: the small ones by plain minimax, and the rest by a kernel with no rules. */
export class ReasonJudge {
  solved = { byMinimax: 0, byPlainKernel: 0 };

  constructor(game) {
    this.game = game;
    const shared = shareKernel(planKernel(nodeHost.kernels, game.rules, 1, 2 ** 20, WITHOUT_RULES));
    this.plain = new KernelEngine(game, shared, 0);
  }

  /** Describes a position that meets an entry's reason and belies its verdict, if one is found. */
  counterexample(entry, random) {
    const { game } = this;
    const state = worstPosition(game, entry, random);
    return state && this.belies(state, entry) ? `${JSON.stringify(entry)}\n${game.draw(state)}` : undefined;
  }

  belies(state, { filled, verdict, isReached }) {
    const empties = this.game.cells - filled.length;
    const bound = new ScoreScale(empties, this.game.rules.misere).valueOf(verdict) + (isReached ? 0 : 1);
    if (empties <= MINIMAX_EMPTIES) {
      this.solved.byMinimax++;
      return minimax(this.game)(state) >= bound !== isReached;
    }
    const found = this.plain.search(state, bound, new Budget({ nodes: 20_000 }));
    if (decides(found, bound)) this.solved.byPlainKernel++;
    return isReached ? found.max < bound : found.min >= bound;
  }
}
