// Values every move, and tells of each part of the answer as it comes.

import type { MoveValue, Position, Progress } from "../../../browser.js";
import { solverFor } from "./solver.js";
import type { Task } from "./use-task.js";

const GLANCE = "300ms";

type Value = Pick<MoveValue, "outcome" | "plies">;

export interface Findings {
  readonly moves: readonly MoveValue[];
  readonly fromBook?: boolean;
  readonly bestLine?: readonly string[];
  readonly progress?: Progress;
}

export function isFinal({ outcome, plies }: Value): boolean {
  return outcome === "draw" || plies !== null;
}

function certainty(value: Value): number {
  return isFinal(value) ? 2 : Number(value.outcome !== "unknown");
}

/** A search that begins again may not have caught up with the last. */
function merged(known: MoveValue | undefined, found: MoveValue): MoveValue {
  const surer = known && certainty(known) >= certainty(found) ? known : found;
  return { ...surer, best: known?.best || found.best, estimate: found.estimate ?? known?.estimate };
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
  const learn = (moves: readonly MoveValue[]): void => {
    add({ moves: moves.map((found, index) => merged(findings.moves[index], found)) });
    if (lineSearch || !wants.bestLine || signal.aborted || !findings.moves.some(({ best }) => best)) return;
    lineSearch = solver.solve(position, { pv: true, signal }).then(({ pv }) => add({ bestLine: pv }));
    // It is awaited once the moves are done.
    lineSearch.catch(() => {});
  };

  const onProgress = (progress: Progress): void => {
    add({ progress });
    learn(progress.moves);
  };
  // Only a search with a limit makes estimates. A second one would end at another depth, and so might turn them round.
  const needsGlance = wants.estimates && findings.moves.every(({ estimate }) => estimate === undefined);
  for (const time of needsGlance ? [GLANCE, undefined] : [undefined]) {
    const { moves, fromBook } = await solver.analyze(position, { time, signal, onProgress });
    add({ fromBook, progress: undefined });
    learn(moves);
    if (signal.aborted || moves.every(isFinal)) break;
  }
  await lineSearch;
}
