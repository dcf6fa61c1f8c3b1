// What the provers begin with.

import { Budget } from "../../engines/budget.js";
import { colourFrom } from "../../engines/colouring/colouring.js";
import { ArbreError, requireInteger } from "../../errors.js";
import type { Search } from "../../parallel/coordinator/search.js";
import type { Game, State } from "../../rules/games/game.js";
import { LineGame } from "../../rules/games/line-game.js";
import { refuseMargin } from "../../rules/games/options.js";
import { storedRulesOf } from "../../rules/games/stored-rules.js";
import type { Position } from "../../rules/notation/position.js";
import type { Bounds } from "../../rules/values/value.js";
import type { Claim } from "../../verifier/claim.js";
import { type Format, maxRecords } from "../../verifier/compact-file.js";
import { breathe } from "../../waiting.js";
import { graphBytes } from "../session/resources.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";

export function stopped(): never {
  throw new ArbreError("CHECK_FAILED", "there is no proof: the search ended before it had one");
}

export function requireLineGame(game: Game, flag: string): LineGame {
  if (game instanceof LineGame) return game;
  throw new ArbreError("BAD_OPTION", `${flag} is for connect4, tictactoe and mnk: other games have JSON proofs`);
}

export function recordLimit({ cells }: LineGame, maxPositions?: number, format?: Format): number {
  const most = maxRecords(cells, format);
  return requireInteger("--max-positions", maxPositions ?? most, 1, most);
}

export async function findClaim(
  session: Session,
  position: Position,
  settings: Settings,
  search: Search,
): Promise<{ claim: Claim; bounds: Bounds }> {
  const { game, coordinator } = session;
  const { state, toMove } = position;
  refuseMargin(game, "proofs");
  const { bounds } = await coordinator.solve(state, { ...settings.goal, weak: !game.cycles, valueOnly: true }, search);
  const { outcome } = session.valuation(state, bounds, true);
  if (outcome === "unknown") stopped();
  search.bounds = bounds;
  return { claim: { rules: storedRulesOf(game), position: position.numberedFrom(1).text, toMove, outcome }, bounds };
}

/** Where play can cycle, only a colouring knows which moves hold a draw. */
export async function colouredValues({ game }: Session, search: Search): Promise<(state: State) => number> {
  const steps = colourFrom(game, search.subject, new Budget({}, () => !search.isStopped), graphBytes());
  let step = steps.next();
  for (; !step.done; step = steps.next()) await breathe();
  return step.value ?? stopped();
}
