// The options of a call, with their defaults.

import type { Limits } from "../../engines/budget.js";
import type { Notify } from "../../errors.js";
import type { Goal } from "../../parallel/coordinator/coordinator.js";
import type { Game } from "../../rules/games/game.js";
import type { ReadOptions } from "../../rules/notation/options.js";
import type { StopToken } from "../../waiting.js";
import { millisecondsOf, type SearchOptions } from "./options.js";
import type { Progress } from "./result.js";

export interface Settings {
  readonly goal: Goal;
  /** Whether the result is to be the outcome alone. The goal may be exact all the same. */
  readonly weak: boolean;
  readonly limits: Limits;
  readonly depth?: number;
  /** Whether part of each limit is kept for a suggestion. */
  readonly suggests: boolean;
  /** Plain data, which can go to another thread. */
  readonly read: ReadOptions;
  readonly notify: Notify;
  readonly token: StopToken;
  readonly onProgress?: (progress: Progress) => void;
}

/** The cheapest goal that gives the outcome. Where play can cycle, a move that merely keeps a win may never end the game. */
export function outcomeGoal(game: Game, goal: Omit<Goal, "weak">): Goal {
  return { ...goal, weak: !game.cycles };
}

export function settingsOf(game: Game, options: SearchOptions, token: StopToken): Settings {
  const { weak = false, split = "adaptive", suggests = true, time, nodes, depth, onProgress } = options;
  const { columnsFrom, cellsFrom, toMove, setup, first, marks } = options;
  return {
    goal: weak ? outcomeGoal(game, { split }) : { weak, split },
    weak,
    limits: { milliseconds: time === undefined ? undefined : millisecondsOf(time), nodes },
    depth,
    suggests,
    read: { columnsFrom, cellsFrom, toMove, setup, first, marks },
    notify: options.onNotice ?? (() => {}),
    token,
    onProgress,
  };
}
