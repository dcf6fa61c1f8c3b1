// Guesses for Monte Carlo tree search in a game that has no predictor: random games, read as "all moves as first".
// A move is as good as the games in which its maker played it at any time, so one game tells of many moves.

import { type Game, movesOf, type Player, type State } from "../../rules/games/game.js";
import { Seeded } from "../../rules/games/seeded.js";
import { finalValue } from "../../rules/values/value.js";
import type { Guesser } from "../monte-carlo.js";
import { Words } from "./words.js";

/** A game that is still going on after so many moves counts as a draw. */
const LONGEST = 200;
/** A move's record begins from that of all the games, which has this much weight. */
const PRIOR = 8;

export class Playouts {
  private readonly board: Words;
  /** The moves that one player made in the last game. */
  private readonly made: number[] = [];

  constructor(private readonly game: Game) {
    this.board = new Words(game.start());
  }

  guesser(games: number): Guesser {
    return {
      look: (state, bound) => this.chancesAt(state, bound, games),
      // The best of many noisy guesses is far too high, so only a move that ends the game counts for more than the rest.
      chanceFrom: (guesses) => (guesses.includes(1) ? 1 : guesses.reduce((sum, guess) => sum + guess) / guesses.length),
      exploration: 3,
    };
  }

  /** The chance of each move, from so many games. The position is their seed, so the chances repeat. */
  chancesAt(state: State, bound: number, games: number): (move: number) => number {
    const { game, board } = this;
    const mover = game.toMove(state);
    const tallies = new Map(movesOf(game, state).map((move) => [move, { games: 0, passes: 0 }]));
    board.numbers.set(state);
    const random = new Seeded(board.hash());
    let passes = 0;
    for (let count = 0; count < games; count++) {
      const pass = Number(this.play(state, mover, random) >= bound);
      passes += pass;
      for (const move of this.made) {
        const tally = tallies.get(move);
        if (!tally) continue;
        tally.games++;
        tally.passes += pass;
      }
    }
    const overall = (passes + 1) / (games + 2);
    return (move) => {
      const tally = tallies.get(move) ?? { games: 0, passes: 0 };
      return (tally.passes + PRIOR * overall) / (tally.games + PRIOR);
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
