// Colouring is backward induction over the whole graph of positions: the only proof of a draw where play can cycle.

import { type Game, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { keyOf } from "../../rules/games/identity.js";
import { PopOut } from "../../rules/games/popout.js";
import { exactly, finalValue, valueOfMove, WIN } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";
import type { Engine } from "../engine.js";
import type { Finding } from "../quick-solve.js";
import { induce, POSITIONS_A_STEP, type Steps, withoutPause } from "./induction.js";
import { PopOutColouring } from "./popout-colouring.js";
import { PositionGraph } from "./position-graph.js";

/** A PopOut board is coloured in so little time a byte that this many count as one node. */
const BYTES_PER_NODE = 64;

/** The look for a nearby draw: what it may spend in all, and the wins that end its lines. */
const NEARBY = { nodes: 4000, plies: 7 };

const colouredBoards = new WeakMap<Game, PopOutColouring>();

function* colourBoard(game: PopOut, budget: Budget): Steps<PopOutColouring | undefined> {
  const nodes = Math.ceil(PopOutColouring.sizeFor(game) / BYTES_PER_NODE);
  if (!colouredBoards.has(game) && budget.limit >= nodes && budget.grant(nodes) > 0) {
    const board = new PopOutColouring(game);
    if (yield* board.colour(budget)) colouredBoards.set(game, board);
  }
  return colouredBoards.get(game);
}

/** The value of every position reachable from `root`, if they all fit. */
export function* colourFrom(
  game: Game,
  root: State,
  budget: Budget,
  maxBytes: number,
): Steps<((state: State) => number) | undefined> {
  if (game instanceof PopOut) {
    const board = PopOutColouring.sizeFor(game) <= maxBytes ? yield* colourBoard(game, budget) : undefined;
    if (board) return (state) => board.valueAt(state);
    // Pops lead almost anywhere, so the graph of a larger board is a last resort.
    if (budget.limit < Infinity) return undefined;
  }
  return yield* colourGraph(game, root, budget, maxBytes);
}

/** On this thread alone. */
function* colourGraph(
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
    finalValue(game, state) ?? (engine.test(state, WIN - NEARBY.plies, few).min > 0 ? WIN : undefined);
  const valueAt = withoutPause(colourGraph(game, root, few, Infinity, leafValue));
  return valueAt?.(root) === 0 ? findingFrom(game, root, valueAt) : undefined;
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
