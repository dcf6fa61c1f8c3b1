// Columns in which a row says what game it is for.

import type { Game } from "../games/game.js";
import { formatSize, type LineRules, widthOf } from "../games/grid.js";
import { flagsOf } from "../games/stored-rules.js";
import type { Row } from "./row.js";

const SWITCH = /^(?:true|false|yes|no|0|1)$/;
const COUNT = /^\d+$/;

/** For each such column: the cells that state a rule at all, and those that state this game's. */
function ruleColumnsOf(rules: LineRules): Record<string, [states: RegExp, agrees: string[]] | undefined> {
  const { columns, rows, line, gravity } = rules;
  const variants = (["misere", "cylinder", "popout"] as const).filter((name) => rules[name]);
  const answers = (isOn: boolean): string[] => (isOn ? ["true", "yes", "1"] : ["false", "no", "0"]);
  return {
    game: [/^(?:connect4|tictactoe|mnk|nim)$/, gravity ? ["connect4"] : ["tictactoe", "mnk"]],
    size: [/^\d+x\d+(?:x\d+)?$/, [formatSize(rules), `${formatSize(rules)}x1`]],
    columns: [COUNT, [String(columns), String(widthOf(rules))]],
    rows: [COUNT, [String(rows)]],
    line: [COUNT, [String(line)]],
    inarow: [COUNT, [String(line)]],
    variant: [/^(?:normal|misere|cylinder|popout)$/, variants.length > 0 ? variants : ["normal"]],
    misere: [SWITCH, answers(rules.misere)],
    cylinder: [SWITCH, answers(rules.cylinder)],
    popout: [SWITCH, answers(rules.popout)],
  };
}

function plain(cell: unknown): string {
  return String(cell)
    .toLowerCase()
    .replace(/\s|\.0$/g, "")
    .replaceAll("×", "x")
    .replace("è", "e");
}

/** A function that says why a row is for another game, if it is. */
export function otherGameCheck(game: Game): (row: Row) => string | undefined {
  const columns = game.spec?.kind === "line" ? ruleColumnsOf(game.spec.rules) : {};
  const flags = game.spec?.kind === "line" ? flagsOf(game) : undefined;
  return ({ carried, rules }) => {
    if (rules !== undefined && rules !== flags)
      return `the row is for ${rules.slice(0, 100)}, but the game is ${game.name}`;
    for (const [name, cell] of Object.entries(carried ?? {})) {
      const [states, agrees] = (Object.hasOwn(columns, plain(name)) && columns[plain(name)]) || [];
      if (!states?.test(plain(cell)) || agrees?.includes(plain(cell))) continue;
      return `the row's ${name} is ${cell}, but the game is ${game.name}: set the game by flags, or rename the column`;
    }
    return undefined;
  };
}

/** Why a row's own `toMove` is not the side that its position was solved for, if it is not. */
export function otherMover(game: Game, { carried }: Row, toMove: string): string | undefined {
  const stated = carried?.toMove;
  if ((stated !== "first" && stated !== "second") || stated === toMove || game.isImpartial) return undefined;
  return `the row's toMove is ${stated}, but its position reads with the ${toMove} player on move: see --to-move`;
}
