// Players and values, as the page names them.

import type { Player, Position } from "../../browser.js";
import type { Value } from "../solving/analysis.js";
import type { Rules } from "../state/rules.js";

export type Winner = Player | "draw" | "unknown";

const NAMES = { connect4: { first: "Red", second: "Yellow" }, tictactoe: { first: "X", second: "O" } };

export function nameOf({ game }: Rules, player: Player): string {
  return NAMES[game][player];
}

export function otherThan(player: Player): Player {
  return player === "first" ? "second" : "first";
}

export function ownerOf(symbol: string): Player {
  return symbol === "x" ? "first" : "second";
}

/** @param mover whose value it is */
export function winnerOf(mover: Player, { outcome }: Pick<Value, "outcome">): Winner {
  return outcome === "win" ? mover : outcome === "loss" ? otherThan(mover) : outcome;
}

export function verdictOf(rules: Rules, winner: Winner, plies: number | null): string {
  if (winner === "unknown") return "Not proven";
  if (winner === "draw") return plies === 0 ? "Drawn" : "Draw";
  return `${nameOf(rules, winner)} ${plies === 0 ? "has won" : plies === null ? "wins" : `wins in ${plies}`}`;
}

export function turnOf(rules: Rules, { toMove, result }: Position): string {
  return result ? "The game is over" : `${nameOf(rules, toMove)} to move`;
}

export function sentence(text: string): string {
  return `${text[0].toUpperCase()}${text.slice(1).replace(/\.?$/, ".")}`;
}
