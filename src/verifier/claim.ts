import { ArbreError, refusePosition } from "../errors.js";
import { type Game, opponentOf, type Player, type State } from "../rules/games/game.js";
import { isSetUp } from "../rules/games/legal-state.js";
import { isStoredRules, type StoredRules } from "../rules/games/stored-rules.js";
import { notationOf } from "../rules/notation/position.js";

export const PROOF_FORMAT = "arbre-proof";

/** What a proof of any version sets out to show. */
export interface Claim {
  readonly rules: StoredRules;
  readonly position: string;
  readonly toMove: Player;
  /** Present if the position could not have come from play. */
  readonly setup?: true;
  /** For the side to move. */
  readonly outcome: "win" | "draw" | "loss";
}

export function refuseFile(reason: string): never {
  throw new ArbreError("BAD_FILE", `the file ${reason}`);
}

export function flaw(reason: string): never {
  throw new ArbreError("CHECK_FAILED", `the proof is flawed: ${reason}`);
}

/** The moves are those from the claim's position, as text. */
export function flawAfter(game: Game, prover: Player, moves: readonly string[], reason: string): never {
  const where = moves.length === 0 ? "at its first position" : `after ${notationOf(game).join(moves)}`;
  return flaw(`in the ${prover} player's strategy, ${where}, ${reason}`);
}

export function requireSubject(claim: Partial<Claim> | null): Claim {
  const isWhole = isStoredRules(claim?.rules) && typeof claim.position === "string";
  return isWhole ? (claim as Claim) : refuseFile("does not say what game and position it is about");
}

export function rootOf(game: Game, { position, toMove, setup }: Claim): State {
  if (toMove !== "first" && toMove !== "second") flaw("it does not say whose turn it is");
  const { state } = notationOf(game, { columnsFrom: 1 }).readStored(position, toMove);
  if (setup !== true && isSetUp(game, state))
    refusePosition("impossible stone counts for this side to move, and the proof is not marked as one of a set-up");
  return state;
}

/** Who must have a strategy: the winner, or for a draw each side. */
export function proversOf({ toMove, outcome }: Claim): Player[] {
  if (outcome === "draw") return [toMove, opponentOf(toMove)];
  if (outcome !== "win" && outcome !== "loss") flaw("it claims no outcome");
  return [outcome === "win" ? toMove : opponentOf(toMove)];
}

/** Why a finished game breaks the prover's claim, if it does. */
export function faultOfResult(result: Player | "draw", prover: Player, mustWin: boolean): string | undefined {
  if (result === opponentOf(prover)) return "the game is lost";
  return result !== prover && mustWin ? "the game is drawn, not won" : undefined;
}
