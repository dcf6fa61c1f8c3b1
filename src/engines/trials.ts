// Trials of the rival moves at the top of a vast search: Monte Carlo tree search, with the predictor in place of playouts.
// Far from the end every move has nearly even odds. Trials follow the likeliest lines to where the odds are plain.
// Like the predictor, they only order moves.

import { type Game, type State, stateAfter } from "../rules/games/game.js";
import { symmetricKeyOf } from "../rules/games/identity.js";
import { boundAfterMove, finalValue } from "../rules/values/value.js";
import type { Budget } from "./budget.js";
import type { Engine, RankedMove } from "./engine.js";

/** Trials get a prediction for so many nodes that are expected, which is about a hundredth of the time. */
const NODES_A_PREDICTION = 1500;
const PREDICTIONS = { least: 20_000, most: 400_000 };
/** How much a move that has had few trials gains beside those that have done well. */
const EXPLORATION = 0.7;
/** Trials have their way only if some move passes this share of them. One that falls short of the best by the margin is put back. */
const CONVINCING = 0.57;
const MARGIN = 0.04;
/** A move with this chance has been confirmed by a rule, the table or an adviser. */
const CONFIRMED = 0.9;

/** A move, and how it has done for its maker. Every move passes the turn in the games that the predictor serves. */
interface Trial {
  readonly move: number;
  readonly guess: number;
  /** Its share of the attention that its position's moves get before any has been tried. */
  prior: number;
  count: number;
  total: number;
  replies?: Trial[];
}

function meanOf({ total, count }: Trial): number {
  return total / count;
}

/** The move that has done best, but for a bonus to those that have had few of their position's `count` trials. */
function mostPromising(moves: Trial[], count: number): Trial {
  const promiseOf = (trial: Trial): number =>
    meanOf(trial) + (EXPLORATION * trial.prior * Math.sqrt(count)) / (1 + trial.count);
  return moves.reduce((best, other) => (promiseOf(other) > promiseOf(best) ? other : best));
}

class Trials {
  predictions = 0;

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
  ) {}

  movesOf(state: State, bound: number): Trial[] {
    const { game, engine } = this;
    const later = boundAfterMove(bound, true);
    const trials = game.moves(state).map((move) => {
      const next = stateAfter(game, state, move);
      const final = finalValue(game, next);
      const guess = 1 - (final === undefined ? (engine.chanceOfPassing?.(next, later) ?? 0.5) : Number(final >= later));
      return { move, guess, prior: ((guess + 1e-3) / (1.001 - guess)) ** 2, count: 1, total: guess };
    });
    const priors = trials.reduce((sum, { prior }) => sum + prior, 0);
    for (const trial of trials) trial.prior /= priors;
    this.predictions += trials.length;
    return trials;
  }

  /**
   * Finds the best of some moves by sequential halving (Karnin et al. 2013): all get equal trials, and the better half goes on.
   * A winning move often looks poor in its first thousand trials, so a choice by promise would never come back to it.
   */
  bestOf(state: State, bound: number, rivals: Trial[], predictions: number, budget: Budget): Trial {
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
  private run(state: State, bound: number, trial: Trial): number {
    const later = boundAfterMove(bound, true);
    let chance = trial.guess;
    if (chance > 0 && chance < 1) {
      this.game.play(state, trial.move);
      if (trial.replies) chance = 1 - this.run(state, later, mostPromising(trial.replies, trial.count));
      else {
        trial.replies = this.movesOf(state, later);
        chance = 1 - Math.max(...trial.replies.map(({ guess }) => guess));
      }
    }
    trial.count++;
    trial.total += chance;
    return chance;
  }
}

/** The engine's ranking, corrected by trials where it is in doubt and the search is vast. */
export function rankWithTrials(
  game: Game,
  engine: Engine,
  state: State,
  bound: number,
  leastNodes: number,
  budget: Budget,
): RankedMove[] {
  const ranking = engine.rankMoves?.(state, bound, leastNodes, budget) ?? [];
  const nodes = Math.max(leastNodes, engine.expectedNodes?.(state, bound) ?? 0);
  const wanted = Math.min(nodes / NODES_A_PREDICTION, PREDICTIONS.most);
  const { chance = 1 } = ranking[0];
  if (wanted < PREDICTIONS.least || Math.max(chance, 1 - chance) > CONFIRMED) return ranking;

  const trials = new Trials(game, engine);
  // Mirror images share their trials.
  const keyOf = (move: number): string => symmetricKeyOf(game, stateAfter(game, state, move));
  const moves = new Map(trials.movesOf(state, bound).map((trial) => [keyOf(trial.move), trial]));
  const rivals = [...moves.values()].filter(({ guess }) => guess > 0);
  if (rivals.length < 2) return ranking;
  const best = meanOf(trials.bestOf(state, bound, rivals, wanted, budget));
  if (best < CONVINCING || trials.predictions < PREDICTIONS.least) return ranking;
  const tried = ranking.map((ranked) => ({ ...ranked, chance: meanOf(moves.get(keyOf(ranked.move)) as Trial) }));
  const lagOf = ({ chance: own, nodes: work }: (typeof tried)[number]): number =>
    work === undefined ? 1 : Math.max(0, best - own - MARGIN);
  return tried.toSorted((a, b) => lagOf(a) - lagOf(b));
}
