// Players and values, as the page names them.

import type { Player, Position } from "../../../browser.js";
import { withOptionsAs } from "../../views/option-words.js";
import type { Winner } from "../../views/words.js";
import type { Line } from "../state/line.js";
import type { Rules } from "../state/rules.js";
import type { Side } from "../state/sides.js";
import { poppedColumn } from "./marked-cells.js";

function sideOf({ sides }: Rules, player: Player): Side {
  return sides[player === "first" ? 0 : 1];
}

export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

export function nameOf(rules: Rules, player: Player): string {
  return capitalised(rules.game === "module" ? `${player} player` : sideOf(rules, player));
}

export function ownerOf(symbol: string): Player {
  return symbol === "x" ? "first" : "second";
}

export function verdictOf(rules: Rules, winner: Winner, plies: number | null): string {
  if (winner === "unknown") return "Not proven";
  if (winner === "draw") return plies === 0 ? "Drawn" : "Draw";
  const name = nameOf(rules, winner);
  if (plies === 0) return `${name} has won`;
  return plies === null ? `${name} wins` : `${name} wins in ${plies}`;
}

/** Whoever makes a line usually wins by it, so any other ending needs its reason. */
function endingOf(rules: Rules, { toMove, result, completedLines }: Position): string {
  if (result !== toMove || completedLines.length === 0) return "The game is over";
  const loser = nameOf(rules, toMove === "first" ? "second" : "first");
  return rules.misere
    ? `${loser} completed a line, which loses in misère`
    : `${loser}'s pop completed a line for ${nameOf(rules, toMove)}`;
}

/** Whose turn it is, or why it is nobody's. A pop is told too, since it leaves no new stone to see. */
export function turnOf(line: Line): string {
  const { rules, position, positions, ply } = line;
  if (position.result) return endingOf(rules, position);
  const turn = `${nameOf(rules, position.toMove)} to move`;
  const column = poppedColumn(line);
  return column ? `${turn} · ${nameOf(rules, positions[ply - 1].toMove)} popped column ${column}` : turn;
}

export function sentence(text: string): string {
  return capitalised(text).replace(/(?<![.?])$/, ".");
}

/** The page's control for each option that the library's messages name. */
const CONTROLS: Record<string, ((value?: string) => string) | undefined> = {
  columnsFrom: () => '"Columns count from 0"',
  cellsFrom: () => "the command's --cells-from",
  toMove: () => '"To move"',
  first: (side) => (side ? `"Began: ${side}"` : '"Began"'),
  setup: () => '"A set-up"',
  marks: () => '"Marks"',
  game: (game) => `${game === "tictactoe" ? "Tic-tac-toe" : "the game"} under Rules`,
  size: (size) => `${size ?? "the size"} under Rules`,
  line: () => '"Line" under Rules',
  misere: () => '"Misère" under Rules',
  cylinder: () => '"Cylinder" under Rules',
  popout: () => '"PopOut" under Rules',
};

export function inPageWords(message: string): string {
  const advice = message.replace(/\bgive (?=`)/g, "use ").replace(/,? (?:or )?use batch for many positions/, "");
  return withOptionsAs(advice, (name, value) => CONTROLS[name]?.(value) ?? name);
}
