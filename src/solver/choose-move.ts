// The computer's side of a game.

import { Budget } from "../engines/budget.js";
import { type Game, moveNamed, movesOf, type State, stateAfter } from "../games/game.js";
import type { Seeded } from "../games/seeded.js";
import type { Solver } from "../library/solver.js";
import type { Position } from "../notation/position.js";
import { deepen } from "../search/look-ahead.js";
import type { Result } from "./result.js";

/** How far each level short of perfect looks, and how many of 100 moves it plays at random. */
const HANDICAPS = {
  beginner: { depth: 1, slips: 30 },
  easy: { depth: 2, slips: 10 },
  medium: { depth: 4, slips: 3 },
  hard: { depth: 8, slips: 0 },
};

export type Level = keyof typeof HANDICAPS | "perfect";

export interface Choice {
  readonly move: number;
  /** What the search proved, at the perfect level. */
  readonly result?: Result;
}

export class Opponent {
  constructor(
    private readonly game: Game,
    private readonly solver: Solver,
    private readonly random: Seeded,
    private readonly limits: { milliseconds: number; signal?: AbortSignal },
  ) {}

  async choose(position: Position, level: Level): Promise<Choice> {
    if (level === "perfect") return this.best(position);
    const { depth, slips } = HANDICAPS[level];
    const moves = this.random.shuffled(movesOf(this.game, position.state));
    if (this.random.below(100) < slips)
      return { move: moves.find((move) => this.winsAtOnce(position.state, move)) ?? moves[0] };
    const budget = Object.assign(new Budget(), {
      limit: Infinity,
      deadline: performance.now() + this.limits.milliseconds,
    });
    return { move: deepen(this.game, position.state, moves, depth, budget).move };
  }

  private async best({ state, text }: Position): Promise<Choice> {
    const { milliseconds, signal } = this.limits;
    const options = { signal, toMove: this.game.toMove(state) };
    const result = await this.solver.solve(text, { ...options, time: milliseconds });
    let tied: string[] = [];
    // Finding every best move costs several times as much as finding one, and only adds variety.
    if (result.exact && result.seconds * 1000 < milliseconds / 10) {
      const { moves } = await this.solver.analyze(text, { ...options, time: milliseconds / 2 });
      tied = moves.filter(({ best }) => best).map(({ move }) => move);
    }
    const chosen = this.random.pick(tied.length > 0 ? tied : [result.suggestedMove]);
    return { move: moveNamed(this.game, state, chosen) as number, result };
  }

  /** Nobody would believe a slip that passed over this. */
  private winsAtOnce(state: State, move: number): boolean {
    return this.game.result(stateAfter(this.game, state, move)) === this.game.toMove(state);
  }
}
