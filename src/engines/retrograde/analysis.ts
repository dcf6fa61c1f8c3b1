// Retrograde analysis is backward induction over the whole graph of positions: the only proof of a draw where play can cycle.

import { type Game, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { keyOf } from "../../rules/games/identity.js";
import { PopOut } from "../../rules/games/popout.js";
import { exactly, finalValue, valueOfMove, WIN } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";
import type { Engine } from "../engine.js";
import type { Finding } from "../quick-solve.js";
import { induce, POSITIONS_A_STEP, type Steps, withoutPause } from "./induction.js";
import { PopOutAnalysis } from "./popout-analysis.js";
import { PositionGraph } from "./position-graph.js";

/** A PopOut board is analysed in so little time a byte that this many count as one node. */
const BYTES_PER_NODE = 64;
/** Such a node still takes far longer than one of the kernel's, so a board must fit this share of a budget. */
const BOARD_SHARE = 1 / 8;

/** The look for a nearby draw: what it may spend in all, and the wins that end its lines. */
const NEARBY = { nodes: 4000, plies: 7 };

const analysedBoards = new WeakMap<Game, PopOutAnalysis>();

function* analyseBoard(game: PopOut, budget: Budget): Steps<PopOutAnalysis | undefined> {
  const nodes = Math.ceil(PopOutAnalysis.sizeFor(game) / BYTES_PER_NODE);
  if (!analysedBoards.has(game) && budget.limit >= nodes && budget.grant(nodes) > 0) {
    const board = new PopOutAnalysis(game);
    if (yield* board.analyse(budget)) analysedBoards.set(game, board);
  }
  return analysedBoards.get(game);
}

/** The value of every position reachable from `root`, if they all fit. */
export function* analyseFrom(
  game: Game,
  root: State,
  budget: Budget,
  maxBytes: number,
): Steps<((state: State) => number) | undefined> {
  if (game instanceof PopOut) {
    const board = PopOutAnalysis.sizeFor(game) <= maxBytes ? yield* analyseBoard(game, budget) : undefined;
    if (board) return (state) => board.valueAt(state);
    // Pops lead almost anywhere, so the graph of a larger board is a last resort.
    if (budget.limit < Infinity) return undefined;
  }
  return yield* analyseGraph(game, root, budget, maxBytes);
}

/** On this thread alone. */
function* analyseGraph(
  game: Game,
  root: State,
  budget: Budget,
  maxBytes: number,
  leafValue?: (state: State) => number | undefined,
): Steps<((state: State) => number) | undefined> {
  const graph = new PositionGraph(game);
  const stretches = [];
  graph.add(root);
  for (let expanded = 0, links = 0; expanded < graph.size; yield) {
    if (graph.size === graph.capacity) graph.memory = graph.enlarged(budget) ?? graph.memory;
    if (budget.isSpent || graph.bytesFor(links) > maxBytes) return undefined;
    const stretch = graph.expand(expanded, expanded + POSITIONS_A_STEP, budget, leafValue);
    if (stretch.to === expanded && graph.size < graph.capacity) return undefined;
    stretches.push(stretch);
    expanded = stretch.to;
    links += stretch.links.length;
  }
  const values = yield* induce(stretches, graph.size, budget);
  return values ? (state) => values[graph.indexOf(state)] : undefined;
}

/**
 * Proves a draw in which both sides have few moves that do not lose soon. A position that the engine proves won is
 * taken for a finished game. That spoils the distances, but not who wins, so only a draw is reported.
 */
export function nearbyDraw(game: Game, engine: Engine, root: State, budget: Budget): Finding | undefined {
  const few = budget.part({ nodes: NEARBY.nodes });
  const leafValue = (state: State): number | undefined =>
    finalValue(game, state) ?? (engine.search(state, WIN - NEARBY.plies, few).min > 0 ? WIN : undefined);
  const valueAt = withoutPause(analyseGraph(game, root, few, Infinity, leafValue));
  return valueAt?.(root) === 0 ? findingFrom(game, root, valueAt) : undefined;
}

/** Whether a game has an analysis of its own, which one thread does far sooner than many could list its positions. */
export function hasOwnAnalysis(game: Game): boolean {
  return game instanceof PopOut;
}

/** One thread's whole analysis, if the budget and the memory are enough for it. */
export function analyseAlone(
  game: Game,
  engine: Engine,
  root: State,
  budget: Budget,
  maxBytes: number,
): Finding | undefined {
  // The general engine finds such draws by itself, but the kernel asks only for wins.
  const draw = hasOwnAnalysis(game) ? nearbyDraw(game, engine, root, budget) : undefined;
  if (draw) return draw;
  const share = hasOwnAnalysis(game) ? budget.share(BOARD_SHARE) : budget;
  const valueAt = withoutPause(analyseFrom(game, root, share, maxBytes));
  return valueAt && findingFrom(game, root, valueAt);
}

export function bestMoveAt(game: Game, state: State, valueAt: (state: State) => number): number | undefined {
  return game.moves(state).find((move) => {
    const next = stateAfter(game, state, move);
    return valueOfMove(valueAt(next), passesTurn(game, state, next)) === valueAt(state);
  });
}

/** The value of `root`, with best play from there until the game ends or repeats. */
export function findingFrom(game: Game, root: State, valueAt: (state: State) => number): Finding {
  const line = [];
  const seen = new Set<string>();
  for (let state = root; game.result(state) === undefined && !seen.has(keyOf(game, state)); ) {
    seen.add(keyOf(game, state));
    line.push(bestMoveAt(game, state, valueAt) as number);
    state = stateAfter(game, state, line[line.length - 1]);
  }
  return { bounds: exactly(valueAt(root)), move: line[0], line };
}
