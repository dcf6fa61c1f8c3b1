// Guesses for Monte Carlo tree search in a game that has no predictor: random games, read as "all moves as first".
// A move is as good as the games in which its maker played it at any time, so one game tells of many moves.
// A move that is made twice in a game counts twice.

import { type Game, movesOf, type Player, type State } from "../../rules/games/game.js";
import { Seeded } from "../../rules/games/seeded.js";
import { finalValue } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";
import type { Guesser } from "../monte-carlo.js";
import { Words } from "./words.js";

/** A game that is still going on after so many moves counts as a draw. */
const LONGEST = 200;
/** A move's record begins from that of all the games, which has this much weight. */
const PRIOR = 8;
const GAMES_PER_CHECK = 16;

export class Playouts {
  private readonly board: Words;
  /** The moves that one player made in the last game. */
  private readonly made: number[] = [];

  constructor(private readonly game: Game) {
    this.board = new Words(game.start());
  }

  guesser(games: number, budget: Budget): Guesser {
    return {
      look: (state, bound) => this.chancesAt(state, bound, games, budget),
      // The best of many noisy guesses is far too high, so only a move that ends the game counts for more than the rest.
      chanceFrom: (guesses) => (guesses.includes(1) ? 1 : guesses.reduce((sum, guess) => sum + guess) / guesses.length),
      exploration: 3,
    };
  }

  /** The chance of each move, from so many games. The position is their seed, so the chances repeat. */
  chancesAt(state: State, bound: number, games: number, budget: Budget): (move: number) => number {
    const { game, board } = this;
    const mover = game.toMove(state);
    const tallies = new Map(movesOf(game, state).map((move) => [move, { games: 0, wins: 0 }]));
    board.numbers.set(state);
    const random = new Seeded(board.hash());
    let wins = 0;
    for (let count = 0; count < games; count++) {
      if (count % GAMES_PER_CHECK === 0 && budget.isInterrupted) break;
      const win = Number(this.play(state, mover, random) >= bound);
      wins += win;
      for (const move of this.made) {
        const tally = tallies.get(move);
        if (!tally) continue;
        tally.games++;
        tally.wins += win;
      }
    }
    const overall = (wins + 1) / (games + 2);
    return (move) => {
      const tally = tallies.get(move) ?? { games: 0, wins: 0 };
      return (tally.wins + PRIOR * overall) / (tally.games + PRIOR);
    };
  }

  /** Plays one game, and gives its value to `player`. */
  private play(from: State, player: Player, random: Seeded): number {
    const { game, made } = this;
    const state = this.board.numbers;
    state.set(from);
    made.length = 0;
    for (let ply = 0; ply < LONGEST; ply++) {
      const final = finalValue(game, state);
      const isOwnTurn = game.toMove(state) === player;
      if (final !== undefined) return isOwnTurn ? final : -final;
      const move = random.pick(movesOf(game, state));
      if (isOwnTurn) made.push(move);
      game.play(state, move);
    }
    return 0;
  }
}
