// Partial trees: a move to play when there is no time for a proof.

import { type Game, orderedMovesOf, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { type Bounds, bestOf, boundsOfMove, intersect } from "../../rules/values/value.js";
import { type Budget, NO_NODES } from "../budget.js";
import type { Engine } from "../engine.js";
import { isOutcomeKnown, nextBound } from "../next-bound.js";
import { narrow, searchPosition } from "../quick-solve.js";
import { DECISIVE, Estimator, toFront } from "./estimator.js";

export interface SuggestionWanted {
  readonly state: State;
  readonly depth: number;
  /** Whether every move needs a value, not only the best. */
  readonly ranksAll?: boolean;
}

export interface Suggestion {
  readonly move: number;
  /** How many plies the deepest finished search looked. */
  readonly depth: number;
  /** With `ranksAll`, each move that was looked into and its value, on the scale of the game's evaluation. */
  readonly values?: Map<number, number>;
  /** Beside those, what a short search has proven of each move. */
  readonly worths?: Map<number, Bounds>;
}

/** The share of the time and the nodes that goes to finding forced wins and losses. */
const TACTICS_SHARE = 0.2;
/** The share that goes to a depth which cannot be reached. */
const HOPELESS_SHARE = 0.02;

/** Iterative deepening among `candidates`, until the depth, the end of the game, the budget or `givesUpAt`. */
export function deepen(
  game: Game,
  wanted: SuggestionWanted,
  candidates: number[],
  budget: Budget,
  givesUpAt = (_depth: number): boolean => false,
): Suggestion {
  const { state, ranksAll } = wanted;
  const estimator = new Estimator(game, budget);
  let suggestion: Suggestion = { move: candidates[0], depth: 0 };
  for (let depth = 1; depth <= wanted.depth; depth++) {
    estimator.metHorizon = false;
    // The best move so far goes first, so even an unfinished pass can only improve on it.
    const moves = toFront(candidates, suggestion.move);
    const searches = (ranksAll ? moves.map((move) => [move]) : [moves]).map((some) =>
      estimator.bestOf(state, some, depth, -Infinity, Infinity),
    );
    const best = searches.reduce((a, b) => (b.value > a.value ? b : a));
    if (estimator.isStopped) return ranksAll ? suggestion : { move: best.move, depth: depth - 1 };
    suggestion = {
      move: best.move,
      depth,
      values: ranksAll ? new Map(searches.map(({ move, value }) => [move, value])) : undefined,
    };
    if (!estimator.metHorizon || searches.every(({ value }) => Math.abs(value) >= DECISIVE) || givesUpAt(depth)) break;
  }
  return suggestion;
}

/** What the exact engine, which sees forced lines much further than the estimator, proves of each move. */
export function tacticalWorths(game: Game, engine: Engine, state: State, budget: Budget): Map<number, Bounds> {
  const options = orderedMovesOf(game, state).map((move) => {
    const next = stateAfter(game, state, move);
    // A probe finds what an unfinished search for the outcome has left in the table.
    const probe = (bound: number): Bounds => searchPosition(game, engine, next, bound, NO_NODES);
    return { move, next, after: intersect(probe(0), probe(1)) };
  });
  const isOpen = ({ after }: { after: Bounds }): boolean => after.min < after.max;
  const deepening = (known: Bounds): number | undefined => nextBound(game, known, false, "deepening");
  for (let nodes = 16; options.some(isOpen) && nodes < 2 ** 32 && !budget.isSpent; nodes *= 2) {
    for (const option of options.filter(isOpen)) {
      option.after = narrow(engine, option.next, option.after, deepening, budget.part({ nodes }));
    }
  }
  return new Map(options.map(({ move, next, after }) => [move, boundsOfMove(after, passesTurn(game, state, next))]));
}

/** The moves that are not shown to be worse than another. */
export function soundMoves(worths: Map<number, Bounds>): number[] {
  const { min: assured, max: hoped } = bestOf([...worths.values()]);
  const isSound = ({ min, max }: Bounds): boolean => (assured > 0 ? min === assured : max >= Math.min(hoped, 0));
  return [...worths].filter(([, worth]) => isSound(worth)).map(([move]) => move);
}

/** Spends a limited budget on the best guess that it allows. */
export function suggestMove(game: Game, engine: Engine, wanted: SuggestionWanted, budget: Budget): Suggestion {
  const worths = tacticalWorths(game, engine, wanted.state, budget.share(TACTICS_SHARE));
  const sound = soundMoves(worths);
  if (!wanted.ranksAll) return deepen(game, wanted, sound, budget);
  // A move that is worse than the best may still win, so it needs a value of its own.
  const open = [...worths].filter(([move, worth]) => sound.includes(move) || !isOutcomeKnown(worth));
  const { depth, values } = deepen(
    game,
    wanted,
    open.map(([move]) => move),
    budget,
  );
  const [move] = sound.toSorted((a, b) => (values?.get(b) ?? 0) - (values?.get(a) ?? 0));
  return { move, depth, values, worths };
}

/** Looks as deep as was asked, unless that is plainly out of reach: then it leaves most of the budget to a proof. */
export function suggestAtDepth(game: Game, wanted: SuggestionWanted, budget: Budget): Suggestion {
  // Each further ply at least doubles the work.
  const isHopeless = (depth: number): boolean =>
    budget.shareUsed > HOPELESS_SHARE && budget.shareUsed * 2 ** (wanted.depth - depth) > 1;
  return deepen(game, wanted, orderedMovesOf(game, wanted.state), budget, isHopeless);
}
