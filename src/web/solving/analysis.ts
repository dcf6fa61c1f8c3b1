// Values every move, in stages that each show something sooner than the next.

import type { MoveValue, Position, Progress, SearchOptions } from "../../browser.js";
import { solverFor } from "./solver.js";
import type { Task } from "./use-task.js";

const GLANCE = "300ms";

export type Value = Pick<MoveValue, "outcome" | "plies">;

export interface Findings {
  readonly moves: readonly MoveValue[];
  readonly fromBook?: boolean;
  readonly bestLine?: readonly string[];
  readonly progress?: Progress;
}

function certainty({ outcome, plies }: Value): number {
  return outcome === "unknown" ? 0 : outcome === "draw" || plies !== null ? 2 : 1;
}

/** Among outcomes alone, a move may be "best" and yet win more slowly than another. */
function merged(known: MoveValue | undefined, found: MoveValue, isWeak: boolean): MoveValue {
  const surer = known && certainty(known) >= certainty(found) ? known : found;
  return {
    ...surer,
    best: Boolean(known?.best) || (found.best && !isWeak),
    estimate: found.estimate ?? known?.estimate,
  };
}

/** What the moves prove of the position itself. */
export function valueOfPosition(moves: readonly MoveValue[]): Value {
  const has = (wanted: Value["outcome"]): boolean => moves.some(({ outcome }) => outcome === wanted);
  const outcome = (["win", "unknown", "draw", "loss"] as const).find(has) ?? "unknown";
  return moves.find(({ best }) => best) ?? { outcome, plies: null };
}

export async function analyse(
  position: Position,
  { signal, known, report }: Task<Findings>,
  wants: { estimates?: boolean; bestLine?: boolean },
): Promise<void> {
  if (position.result) return;
  const solver = solverFor(position);
  let findings: Findings = known ?? { moves: [] };
  let lineSearch: Promise<void> | undefined;
  const add = (more: Partial<Findings>): void => {
    findings = { ...findings, ...more };
    report(findings);
  };
  const learn = (moves: readonly MoveValue[], isWeak: boolean): void => {
    add({ moves: moves.map((found, index) => merged(findings.moves[index], found, isWeak)) });
    if (lineSearch || !wants.bestLine || signal.aborted || !findings.moves.some(({ best }) => best)) return;
    lineSearch = solver.solve(position, { pv: true, signal }).then(({ pv }) => add({ bestLine: pv }));
    // It is awaited once the moves are done.
    lineSearch.catch(() => {});
  };

  // Where play can cycle, an outcome is found only with its distance.
  const stages: SearchOptions[] = [
    ...(wants.estimates ? [{ time: GLANCE }] : []),
    ...(position.game.cycles ? [] : [{ weak: true }]),
    {},
  ];
  for (const { weak = false, time } of stages) {
    const onProgress = (progress: Progress): void => {
      add({ progress });
      learn(progress.moves ?? [], weak);
    };
    const { moves, fromBook } = await solver.analyze(position, { weak, time, signal, onProgress });
    add({ fromBook, progress: undefined });
    learn(moves, weak);
    if (signal.aborted || (!weak && moves.every((move) => certainty(move) === 2))) break;
  }
  await lineSearch;
}
