// What the commands that search have in common.

import { BUILT_IN } from "../books/read.js";
import { expectedNodes } from "../games/difficulty.js";
import { type GameSpec, isStandardConnectFour } from "../games/spec.js";
import { Solver } from "../library/solver.js";
import { knownOptions, type Plan, planOf, type SearchOptions, type SolverOptions } from "../solver/options.js";
import { Session } from "../solver/session.js";
import { interruptibly } from "./interrupt.js";
import type { Subject, SubjectFlags } from "./subject.js";
import { notify, type StatusLine, statusLine } from "./terminal.js";
import { formatProgress } from "./views/words.js";

export type SearchFlags = SubjectFlags & SolverOptions & SearchOptions & { json?: boolean };

const HOURS_OF_NODES = 5e9;

export function warnIfLong({ game, position, options }: Subject<SearchFlags>): void {
  const isLimited = [options.time, options.nodes, options.depth].some((limit) => limit !== undefined);
  if (isLimited || expectedNodes(game, position.state) < HOURS_OF_NODES) return;
  notify(
    "this solve may run for hours or far longer. --time 10s gives a good move without a proof, --weak skips the distance, and --checkpoint FILE lets you resume.",
  );
}

export function withBuiltInBook<Flags extends SearchFlags>(subject: Subject<Flags>): Subject<Flags> {
  const book = subject.options.book ?? (isStandardConnectFour(subject.spec) && BUILT_IN);
  return { ...subject, options: { ...subject.options, book } };
}

/** Runs `work` with options that add Ctrl-C, notices and live progress to the flags. */
async function atTheTerminal<Out>(
  flags: SearchFlags,
  work: (options: SearchFlags & { signal: AbortSignal }, status: StatusLine) => Promise<Out>,
): Promise<Out> {
  const status = await statusLine();
  const onNotice = (message: string): void => {
    status.clear();
    notify(message);
  };
  const onProgress: SearchOptions["onProgress"] = (progress) =>
    progress.seconds > 0.5 && status.show(formatProgress(progress));
  return interruptibly((signal) => work({ ...flags, signal, onNotice, onProgress }, status)).finally(status.clear);
}

export function withSolver<Out>(
  subject: Subject<SearchFlags>,
  search: (solver: Solver, options: SearchOptions) => Promise<Out>,
): Promise<Out> {
  return atTheTerminal(subject.options, async (options) => {
    const solver = new Solver(knownOptions(options));
    warnIfLong(subject);
    return search(solver, knownOptions(options)).finally(() => solver.close());
  });
}

/** For the commands that need more of a solver than the library shows. */
export function withSession<Out>(
  { spec, options: flags }: { spec: GameSpec; options: SearchFlags },
  search: (session: Session, plan: Plan, status: StatusLine) => Promise<Out>,
): Promise<Out> {
  return atTheTerminal(flags, async (options, status) => {
    const plan = planOf(options, options.signal);
    const session = await Session.open(spec, options, options.signal);
    return search(session, plan, status).finally(() => session.close());
  });
}
