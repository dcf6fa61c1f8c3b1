import type { Limits } from "../../engines/budget.js";
import type { Notify } from "../../errors.js";
import type { Goal } from "../../parallel/coordinator/coordinator.js";
import type { ReadOptions } from "../../rules/notation/options.js";
import type { StopToken } from "../../waiting.js";
import type { Progress } from "./result.js";

/** The options of one call, checked and with their defaults. */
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
