// Players and values, as the page names them.

import type { Player, Position } from "../../../browser.js";
import type { Winner } from "../../views/words.js";
import type { Line } from "../state/line.js";
import type { Rules } from "../state/rules.js";
import type { Side } from "../state/sides.js";
import { poppedColumn } from "./marked-cells.js";

export function sideOf({ sides }: Rules, player: Player): Side {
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
  return `${nameOf(rules, winner)} ${plies === 0 ? "has won" : plies === null ? "wins" : `wins in ${plies}`}`;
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

/** The library's messages name the command's flags. These are the page's own controls for them. */
const CONTROLS: [flag: RegExp, control: string][] = [
  [/(?:give |use )?--columns-from 0/g, 'turn on "Columns count from 0"'],
  [/(?:give |use |see )?--to-move(?: (\w+))?/g, 'set "To move"'],
  [/(?:give |use |see )?--first (\S+)(?= goes| is)/g, '"Began"'],
  [/(?:give |use |see )?--first (\w+)/g, 'set "Began" to $1'],
  [/(?:give|see|with) --marks/g, 'fill in "Marks"'],
  [/--marks/g, '"Marks"'],
  [/(?:give |see )?--size (\d[\dx]+)/g, "choose $1 under Rules"],
  [/(?:give |see )?--size/g, "choose the size under Rules"],
  [/(?:give )?--(?:game )?(\w+)/g, "choose $1 under Rules"],
  [/,? (?:or )?use batch for many positions/g, ""],
];

export function inPageWords(message: string): string {
  return CONTROLS.reduce((text, [flag, control]) => text.replace(flag, control), message);
}
