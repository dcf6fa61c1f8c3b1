// The options of a call, checked and with their defaults.

import ms from "ms";
import type { Limits } from "../../engines/budget.js";
import { type Notify, refuseOption, requireInteger, requireOneOf } from "../../errors.js";
import type { Goal } from "../../parallel/coordinator/coordinator.js";
import { SPLITS } from "../../parallel/coordinator/splits.js";
import type { Game } from "../../rules/games/game.js";
import type { ReadOptions } from "../../rules/notation/options.js";
import { readOptionsOf } from "../../rules/notation/options.js";
import type { StopToken } from "../../waiting.js";
import type { SearchOptions } from "./options.js";
import type { Progress } from "./result.js";

export interface Settings {
  readonly goal: Goal;
  /** Whether the result is to be the outcome alone. The goal may be exact all the same. */
  readonly weak: boolean;
  readonly limits: Limits;
  readonly depth?: number;
  /** Whether part of each limit is kept for a suggestion. */
  readonly suggests: boolean;
  readonly read: ReadOptions;
  readonly notify: Notify;
  readonly token: StopToken;
  readonly onProgress?: (progress: Progress) => void;
}

export function parseDuration(time: number | string): number {
  // A bare number in text could mean seconds or milliseconds.
  const hasUnit = typeof time === "string" && time.length < 100 && /[a-z]/i.test(time);
  const milliseconds = hasUnit ? ms(time.trim() as ms.StringValue) : time;
  if (typeof milliseconds === "number" && milliseconds > 0 && milliseconds < Infinity) return milliseconds;
  refuseOption(`the time must be a duration such as 500ms, 2s or 10m, not "${time}"`);
}

export function settingsOf(game: Game, options: SearchOptions, token: StopToken): Settings {
  const { weak = false, split = "adaptive", suggests = true, time, nodes, depth, onProgress } = options;
  if (nodes !== undefined) requireInteger("the number of nodes", nodes, 1);
  if (depth !== undefined) requireInteger("the depth", depth, 1, 1000);
  return {
    // Where play can cycle, a move that merely keeps a win may never end the game.
    goal: { weak: weak && !game.cycles, split: requireOneOf("the split", split, SPLITS) },
    weak,
    limits: { milliseconds: time === undefined ? undefined : parseDuration(time), nodes },
    depth,
    suggests,
    read: readOptionsOf(options),
    notify: options.onNotice ?? (() => {}),
    token,
    onProgress,
  };
}
