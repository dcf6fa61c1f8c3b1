// Monte Carlo tree search, which only orders moves. Far from the end every move has nearly even odds, so it follows the likeliest
// lines to where the odds are plain. It takes its guesses from the kernel's predictor, or in any other game from playouts.

import { type Game, movesOf, passesTurn, type State, stateAfter } from "../rules/games/game.js";
import { symmetricKeyOf } from "../rules/games/identity.js";
import { boundAfterMove, finalValue, valueOfMove } from "../rules/values/value.js";
import type { Budget } from "./budget.js";
import type { OrderedMove, Predictor } from "./engine.js";

/** It gets one prediction for so many nodes that are expected, which is about a hundredth of the time. */
const NODES_A_PREDICTION = 1500;
const PREDICTIONS = { least: 20_000, most: 400_000 };
/** The predictor's order stands unless some move has this mean chance. Then those that trail it by over the margin go later. */
const CONVINCING = 0.57;
const MARGIN = 0.04;
/** A move with this chance has been confirmed by a rule, the table or an adviser. */
const CONFIRMED = 0.9;

/** Where the tree gets its guesses. */
export interface Guesser {
  /** Looks at a position, and can then guess the chance that each move, which leads to `next`, reaches the bound. */
  look(state: State, bound: number): (move: number, next: State) => number;
  /** The chance of a position, from the guesses at its moves. */
  chanceFrom(guesses: number[]): number;
  /** How much a move that has had few visits gains beside those that have done well. */
  readonly exploration: number;
}

/** A move, and how it has done for its maker. */
interface Edge {
  readonly move: number;
  readonly turnPasses: boolean;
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
function mostPromising(moves: Edge[], count: number, exploration: number): Edge {
  const promiseOf = (edge: Edge): number =>
    meanOf(edge) + (exploration * edge.prior * Math.sqrt(count)) / (1 + edge.count);
  return moves.reduce((best, other) => (promiseOf(other) > promiseOf(best) ? other : best));
}

export class MonteCarloTree {
  guesses = 0;

  constructor(
    private readonly game: Game,
    private readonly guesser: Guesser,
  ) {}

  movesOf(state: State, bound: number): Edge[] {
    const { game } = this;
    const guessAt = this.guesser.look(state, bound);
    const edges = movesOf(game, state).map((move) => {
      const next = stateAfter(game, state, move);
      const turnPasses = passesTurn(game, state, next);
      const final = finalValue(game, next);
      const guess = final === undefined ? guessAt(move, next) : Number(valueOfMove(final, turnPasses) >= bound);
      return { move, turnPasses, guess, prior: ((guess + 1e-3) / (1.001 - guess)) ** 2, count: 1, total: guess };
    });
    const priors = edges.reduce((sum, { prior }) => sum + prior, 0);
    for (const edge of edges) edge.prior /= priors;
    this.guesses += edges.length;
    return edges;
  }

  /**
   * Finds the best of some moves by sequential halving (Karnin et al. 2013): all get equal visits, and the better half goes on.
   * A winning move often looks poor in its first thousand visits, so a choice by promise would never come back to it.
   */
  bestOf(state: State, bound: number, rivals: Edge[], guesses: number, budget: Budget): Edge {
    const rounds = Math.ceil(Math.log2(rivals.length));
    let field = rivals;
    for (let round = 1; round <= rounds; round++) {
      const end = (guesses * round) / rounds;
      for (let turn = 0; this.guesses < end && turn < end && budget.grant(1) > 0; turn++)
        this.run(state.slice(), bound, field[turn % field.length]);
      field = field.toSorted((a, b) => meanOf(b) - meanOf(a)).slice(0, Math.ceil(field.length / 2));
    }
    return field[0];
  }

  /** Follows a move's most promising line one ply past its end, and gives the mover's chance by that. It changes `state`. */
  private run(state: State, bound: number, edge: Edge): number {
    const later = boundAfterMove(bound, edge.turnPasses);
    let chance = edge.guess;
    if (chance > 0 && chance < 1) {
      this.game.play(state, edge.move);
      if (edge.replies)
        chance = this.run(state, later, mostPromising(edge.replies, edge.count, this.guesser.exploration));
      else {
        edge.replies = this.movesOf(state, later);
        chance = this.guesser.chanceFrom(edge.replies.map(({ guess }) => guess));
      }
      if (edge.turnPasses) chance = 1 - chance;
    }
    edge.count++;
    edge.total += chance;
    return chance;
  }
}

/** Every move passes the turn in the games that the predictor serves. */
function guesserOf(predictor: Predictor): Guesser {
  return {
    look: (_, bound) => (_move, next) => 1 - (predictor.chanceOfPassing(next, boundAfterMove(bound, true)) ?? 0.5),
    chanceFrom: (guesses) => Math.max(...guesses),
    exploration: 0.7,
  };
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

  const tree = new MonteCarloTree(game, guesserOf(predictor));
  // Mirror images share their visits.
  const keyOf = (move: number): string => symmetricKeyOf(game, stateAfter(game, state, move));
  const moves = new Map(tree.movesOf(state, bound).map((edge) => [keyOf(edge.move), edge]));
  const rivals = [...moves.values()].filter(({ guess }) => guess > 0);
  if (rivals.length < 2) return order;
  const best = meanOf(tree.bestOf(state, bound, rivals, wanted, budget));
  if (best < CONVINCING || tree.guesses < PREDICTIONS.least) return order;
  const visited = order.map((ordered) => ({ ...ordered, chance: meanOf(moves.get(keyOf(ordered.move)) as Edge) }));
  const lagOf = ({ chance: own, nodes: work }: (typeof visited)[number]): number =>
    work === undefined ? 1 : Math.max(0, best - own - MARGIN);
  return visited.toSorted((a, b) => lagOf(a) - lagOf(b));
}
