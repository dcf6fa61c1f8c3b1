// Monte Carlo tree search at the top of a vast search, with the predictor in place of playouts. Far from the end every move
// has nearly even odds, so it follows the likeliest lines to where the odds are plain. It only orders moves.

import { type Game, type State, stateAfter } from "../rules/games/game.js";
import { symmetricKeyOf } from "../rules/games/identity.js";
import { boundAfterMove, finalValue } from "../rules/values/value.js";
import type { Budget } from "./budget.js";
import type { OrderedMove, Predictor } from "./engine.js";

/** It gets one prediction for so many nodes that are expected, which is about a hundredth of the time. */
const NODES_A_PREDICTION = 1500;
const PREDICTIONS = { least: 20_000, most: 400_000 };
/** How much a move that has had few visits gains beside those that have done well. */
const EXPLORATION = 0.7;
/** The predictor's order stands unless some move has this mean chance. Then those that trail it by over the margin go later. */
const CONVINCING = 0.57;
const MARGIN = 0.04;
/** A move with this chance has been confirmed by a rule, the table or an adviser. */
const CONFIRMED = 0.9;

/** A move, and how it has done for its maker. Every move passes the turn in the games that the predictor serves. */
interface Edge {
  readonly move: number;
  readonly guess: number;
  /** Its share of the attention that its position's moves get before any has been visited. */
  prior: number;
  count: number;
  total: number;
  replies?: Edge[];
}

function meanOf({ total, count }: Edge): number {
  return total / count;
}

/** The move that has done best, but for a bonus to those that have had few of their position's `count` visits. */
function mostPromising(moves: Edge[], count: number): Edge {
  const promiseOf = (edge: Edge): number =>
    meanOf(edge) + (EXPLORATION * edge.prior * Math.sqrt(count)) / (1 + edge.count);
  return moves.reduce((best, other) => (promiseOf(other) > promiseOf(best) ? other : best));
}

class MonteCarloTree {
  predictions = 0;

  constructor(
    private readonly game: Game,
    private readonly predictor: Predictor,
  ) {}

  movesOf(state: State, bound: number): Edge[] {
    const { game, predictor } = this;
    const later = boundAfterMove(bound, true);
    const edges = game.moves(state).map((move) => {
      const next = stateAfter(game, state, move);
      const final = finalValue(game, next);
      const guess =
        1 - (final === undefined ? (predictor.chanceOfPassing(next, later) ?? 0.5) : Number(final >= later));
      return { move, guess, prior: ((guess + 1e-3) / (1.001 - guess)) ** 2, count: 1, total: guess };
    });
    const priors = edges.reduce((sum, { prior }) => sum + prior, 0);
    for (const edge of edges) edge.prior /= priors;
    this.predictions += edges.length;
    return edges;
  }

  /**
   * Finds the best of some moves by sequential halving (Karnin et al. 2013): all get equal visits, and the better half goes on.
   * A winning move often looks poor in its first thousand visits, so a choice by promise would never come back to it.
   */
  bestOf(state: State, bound: number, rivals: Edge[], predictions: number, budget: Budget): Edge {
    const rounds = Math.ceil(Math.log2(rivals.length));
    let field = rivals;
    for (let round = 1; round <= rounds; round++) {
      const end = (predictions * round) / rounds;
      for (let turn = 0; this.predictions < end && turn < end && budget.grant(1) > 0; turn++)
        this.run(state.slice(), bound, field[turn % field.length]);
      field = field.toSorted((a, b) => meanOf(b) - meanOf(a)).slice(0, Math.ceil(field.length / 2));
    }
    return field[0];
  }

  /** Follows a move's most promising line one ply past its end, and gives the mover's chance by that. It changes `state`. */
  private run(state: State, bound: number, edge: Edge): number {
    const later = boundAfterMove(bound, true);
    let chance = edge.guess;
    if (chance > 0 && chance < 1) {
      this.game.play(state, edge.move);
      if (edge.replies) chance = 1 - this.run(state, later, mostPromising(edge.replies, edge.count));
      else {
        edge.replies = this.movesOf(state, later);
        chance = 1 - Math.max(...edge.replies.map(({ guess }) => guess));
      }
    }
    edge.count++;
    edge.total += chance;
    return chance;
  }
}

/** The predictor's order, corrected by Monte Carlo tree search where it is in doubt and the search is vast. */
export function orderByMonteCarlo(
  game: Game,
  predictor: Predictor,
  state: State,
  bound: number,
  leastNodes: number,
  budget: Budget,
): OrderedMove[] {
  const order = predictor.order(state, bound, leastNodes, budget);
  const nodes = Math.max(leastNodes, predictor.expectedNodes(state, bound));
  const wanted = Math.min(nodes / NODES_A_PREDICTION, PREDICTIONS.most);
  const { chance = 1 } = order[0];
  if (wanted < PREDICTIONS.least || Math.max(chance, 1 - chance) > CONFIRMED) return order;

  const tree = new MonteCarloTree(game, predictor);
  // Mirror images share their visits.
  const keyOf = (move: number): string => symmetricKeyOf(game, stateAfter(game, state, move));
  const moves = new Map(tree.movesOf(state, bound).map((edge) => [keyOf(edge.move), edge]));
  const rivals = [...moves.values()].filter(({ guess }) => guess > 0);
  if (rivals.length < 2) return order;
  const best = meanOf(tree.bestOf(state, bound, rivals, wanted, budget));
  if (best < CONVINCING || tree.predictions < PREDICTIONS.least) return order;
  const visited = order.map((ordered) => ({ ...ordered, chance: meanOf(moves.get(keyOf(ordered.move)) as Edge) }));
  const lagOf = ({ chance: own, nodes: work }: (typeof visited)[number]): number =>
    work === undefined ? 1 : Math.max(0, best - own - MARGIN);
  return visited.toSorted((a, b) => lagOf(a) - lagOf(b));
}
