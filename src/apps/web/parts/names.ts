// Players and values, as the page names them.

import type { Player, Position } from "../../../browser.js";
import type { Winner } from "../../views/words.js";
import type { Rules } from "../state/rules.js";

const NAMES = { connect4: { first: "Red", second: "Yellow" }, tictactoe: { first: "X", second: "O" } };

export function nameOf({ game }: Rules, player: Player): string {
  return NAMES[game][player];
}

export function ownerOf(symbol: string): Player {
  return symbol === "x" ? "first" : "second";
}

export function verdictOf(rules: Rules, winner: Winner, plies: number | null): string {
  if (winner === "unknown") return "Not proven";
  if (winner === "draw") return plies === 0 ? "Drawn" : "Draw";
  return `${nameOf(rules, winner)} ${plies === 0 ? "has won" : plies === null ? "wins" : `wins in ${plies}`}`;
}

export function turnOf(rules: Rules, { toMove, result }: Pick<Position, "toMove" | "result">): string {
  return result ? "The game is over" : `${nameOf(rules, toMove)} to move`;
}

export function sentence(text: string): string {
  return `${text[0].toUpperCase()}${text.slice(1).replace(/\.?$/, ".")}`;
}
