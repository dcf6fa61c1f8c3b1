// Backward induction over the whole graph of positions: the only proof of a draw where play can cycle.

import { type Game, movesOf, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { keyOf } from "../../rules/games/identity.js";
import { PopOut } from "../../rules/games/popout.js";
import { grown, PositionSet } from "../../rules/games/position-set.js";
import { exactly, finalValue, valueOfMove, WIN } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";
import type { Engine } from "../engine.js";
import type { Finding } from "../quick-solve.js";
import { PopOutColouring } from "./popout-colouring.js";

const BYTES_PER_EDGE = 16;
const POSITIONS_PER_STEP = 4096;
/** A PopOut board is coloured in so little time a byte that this many count as one node. */
const BYTES_PER_NODE = 64;

/** The look for a nearby draw: what it may spend in all, and the wins that end its lines. */
const NEARBY = { nodes: 4000, plies: 7 };

/** Work that yields now and then, so that the main thread can do it in steps. */
export type Steps<Out> = Generator<void, Out>;

/** The positions reachable from one, with the moves into each as a linked list. */
class Graph {
  readonly positions: PositionSet;
  /** The first edge into each position, + 1. */
  private firstEdge = new Int32Array(1);
  /** Pairs: the position that a move comes from, and the next edge into the same target, + 1. */
  private edges = new Int32Array(2);
  private edgeCount = 0;
  /** How many of each position's moves are not yet known to lose. */
  movesLeft = new Int32Array(1);
  isFirstToMove = new Uint8Array(1);
  /** The positions that are not followed further, and their values. */
  readonly leaves = new Map<number, number>();

  constructor(
    private readonly game: Game,
    private readonly leafValue = (state: State) => finalValue(game, state),
  ) {
    this.positions = new PositionSet(game, true);
  }

  /** Says whether the whole graph fitted, in memory and within the budget. */
  *explore(root: State, budget: Budget, maxBytes: number): Steps<boolean> {
    const { game, positions } = this;
    positions.add(root);
    for (let index = 0; index < positions.size; index++) {
      const bytes = positions.size * (positions.bytesEach + 24) + this.edgeCount * BYTES_PER_EDGE;
      if (bytes > maxBytes || budget.grant(1) === 0) return false;
      if (index % POSITIONS_PER_STEP === 0) yield;
      const state = positions.at(index);
      const value = this.leafValue(state);
      const moves = value === undefined ? movesOf(game, state) : [];
      if (value !== undefined) this.leaves.set(index, value);
      this.movesLeft = grown(this.movesLeft, index + 1);
      this.isFirstToMove = grown(this.isFirstToMove, index + 1);
      this.movesLeft[index] = moves.length;
      this.isFirstToMove[index] = Number(game.toMove(state) === "first");
      for (const move of moves) this.link(index, positions.add(stateAfter(game, state, move)));
    }
    return true;
  }

  *parentsOf(index: number): Generator<number> {
    for (let edge = this.firstEdge[index]; edge > 0; edge = this.edges[2 * edge - 1]) yield this.edges[2 * edge - 2];
  }

  private link(from: number, to: number): void {
    const edge = ++this.edgeCount;
    this.edges = grown(this.edges, 2 * edge);
    this.firstEdge = grown(this.firstEdge, to + 1);
    this.edges[2 * edge - 2] = from;
    this.edges[2 * edge - 1] = this.firstEdge[to];
    this.firstEdge[to] = edge;
  }
}

/**
 * Colours outwards from the finished games, nearest first. So the first winning move found is the
 * quickest and the last losing one the slowest. What is never coloured is a draw.
 */
function* colour(graph: Graph, budget: Budget): Steps<Int16Array | undefined> {
  const values = new Int16Array(graph.positions.size);
  for (const [index, value] of graph.leaves) values[index] = value;
  const queue = [...graph.leaves.keys()].filter((index) => values[index] !== 0);
  for (const [done, index] of queue.entries()) {
    if (done % POSITIONS_PER_STEP === 0) yield;
    if (Math.abs(values[index]) < WIN / 2 || budget.isInterrupted) return undefined;
    for (const parent of graph.parentsOf(index)) {
      if (values[parent] !== 0) continue;
      const value = valueOfMove(values[index], graph.isFirstToMove[parent] !== graph.isFirstToMove[index]);
      if (value < 0 && --graph.movesLeft[parent] > 0) continue;
      values[parent] = value;
      queue.push(parent);
    }
  }
  return values;
}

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
  return yield* colourGraph(new Graph(game), root, budget, maxBytes);
}

function* colourGraph(
  graph: Graph,
  root: State,
  budget: Budget,
  maxBytes: number,
): Steps<((state: State) => number) | undefined> {
  const values = (yield* graph.explore(root, budget, maxBytes)) ? yield* colour(graph, budget) : undefined;
  return values && ((state) => values[graph.positions.add(state)]);
}

/**
 * Proves a draw in which both sides have few moves that do not lose soon. A position that the engine proves won is
 * taken for a finished game. That spoils the distances, but not who wins, so only a draw is reported.
 */
export function nearbyDraw(game: Game, engine: Engine, root: State, budget: Budget): Finding | undefined {
  const few = budget.part({ nodes: NEARBY.nodes });
  const leafValue = (state: State): number | undefined =>
    finalValue(game, state) ?? (engine.test(state, WIN - NEARBY.plies, few).min > 0 ? WIN : undefined);
  const valueAt = withoutPause(colourGraph(new Graph(game, leafValue), root, few, Infinity));
  return valueAt?.(root) === 0 ? findingFrom(game, root, valueAt) : undefined;
}

export function withoutPause<Out>(steps: Steps<Out>): Out {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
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
