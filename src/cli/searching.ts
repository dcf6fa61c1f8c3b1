// What the commands that search have in common.

import { isLikelyToTakeHours } from "../solver/difficulty.js";
import type { SearchOptions, SolverOptions } from "../solver/options.js";
import { Solver } from "../solver/solver.js";
import type { Subject, SubjectFlags } from "./subject.js";
import { interruptSignal, statusLine, tell } from "./terminal.js";
import { formatProgress } from "./views/words.js";

export type SearchFlags = SubjectFlags & SolverOptions & SearchOptions & { json?: boolean };

function warnIfLong({ game, position, options }: Subject<SearchFlags>): void {
  const isLimited = [options.time, options.nodes, options.depth].some((limit) => limit !== undefined);
  if (isLimited || !isLikelyToTakeHours(game, position.state)) return;
  tell("This solve may run for hours or far longer. --time 10s gives a good move without a proof, --weak skips the distance, and --checkpoint FILE lets you resume.");
}

/** Runs `search` with a solver, Ctrl-C and live progress. */
export async function withSolver<Out>(subject: Subject<SearchFlags>, search: (solver: Solver, options: SearchOptions) => Promise<Out>): Promise<Out> {
  const signal = interruptSignal();
  const solver = new Solver(subject.options);
  const status = await statusLine();
  warnIfLong(subject);
  try {
    return await search(solver, {
      ...subject.options,
      signal,
      onProgress: (progress) => progress.seconds > 0.5 && status.show(formatProgress(progress)),
    });
  } finally {
    status.clear();
    await solver.close();
  }
}
