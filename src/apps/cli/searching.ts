// What the commands that search have in common.

import { type Game, Position, type Progress, type SearchOptions, Solver, type SolverOptions } from "../../index.js";
import { formatProgress } from "../views/words.js";
import { interruptibly } from "./interrupt.js";
import { libraryOptions, type SubjectFlags } from "./subject.js";
import { notify, type StatusLine, statusLine } from "./terminal.js";

export type SearchFlags = SubjectFlags & SolverOptions & SearchOptions & { progress?: boolean };

export function withBuiltInBook<Flags extends SearchFlags>(game: Game, options: Flags): Flags {
  const isStandard = game.symbolRows !== undefined && game.name === Position.parse().game.name;
  const { book = isStandard && "builtin" } = options;
  // The searches that the book leaves are short, and would spend much of their time on first touching a larger table.
  const { table = String(book) === "builtin" ? "16MB" : undefined } = options;
  return { ...options, book, table };
}

/** Runs `work` with a line for its progress, and with the options that let it hear signals and give notices. */
export async function watching<Out>(
  flags: { progress?: boolean; json?: boolean },
  work: (status: StatusLine, watchers: Pick<SearchOptions, "signal" | "onNotice">) => Promise<Out>,
): Promise<Out> {
  const status = await statusLine(flags);
  const onNotice = (message: string): void => {
    status.clear();
    notify(message);
  };
  return interruptibly((signal) => work(status, { signal, onNotice })).finally(status.clear);
}

/** Runs `work` with a solver, and with options that add signals, notices and live progress to the flags. */
export function withSolver<Flags extends SearchFlags, Out>(
  flags: Flags,
  work: (solver: Solver, options: Flags) => Promise<Out>,
): Promise<Out> {
  return watching(flags, (status, watchers) => {
    const onProgress = (progress: Progress): void => {
      if (progress.seconds > 0.5 || flags.progress) status.show(formatProgress(progress), progress);
    };
    const options = { ...libraryOptions(flags), ...watchers, onProgress };
    const solver = new Solver(options);
    return work(solver, options).finally(() => solver.close());
  });
}
