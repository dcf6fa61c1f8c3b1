import { type Position, Solver } from "../../../browser.js";
import { isStandard } from "../state/rules.js";

/** A browser frees a dropped table some time later, so a few must fit in a phone at once. */
export const TABLE = "64MB";
export const SHARES_MEMORY = crossOriginIsolated && "SharedArrayBuffer" in globalThis;

let held: { name: string; solver: Solver } | undefined;

/** The solver for a position's game. There is one at a time, since each holds threads and a table. */
export function solverFor(position: Position): Solver {
  const { game } = position;
  if (held?.name !== game.name) dropSolver();
  held ??= { name: game.name, solver: new Solver({ game, table: TABLE, book: isStandard(position) && "builtin" }) };
  return held.solver;
}

/** One that has failed, say for want of memory or of the network, must not fail the next call too. */
export function dropSolver(): void {
  void held?.solver.close();
  held = undefined;
}
