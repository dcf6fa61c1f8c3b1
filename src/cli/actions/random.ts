import { randomPositions } from "../../datasets/random.js";
import { ArbreError } from "../../errors.js";
import { isScored } from "../../games/line-game.js";
import { type GameOptions, loadGame, specOf } from "../../games/spec.js";
import { numbered } from "../../notation/position.js";
import { printRow } from "../output.js";

type Flags = GameOptions & { count: number; plies?: string; seed: number; json?: boolean; columnsFrom?: 0 | 1 };

function parsePlies(text: string): [number, number] {
  const match = /^(\d+)(?:-(\d+))?$/.exec(text.trim());
  if (!match) throw new ArbreError("BAD_OPTION", `--plies takes a number or a range such as 8-14, not "${text}"`);
  return [Number(match[1]), Number(match[2] ?? match[1])];
}

export async function run(flags: Flags): Promise<void> {
  const game = numbered(await loadGame(specOf(flags)), flags.columnsFrom);
  const middleGame = isScored(game) ? [Math.floor(game.cells / 4), Math.floor((3 * game.cells) / 4)] : [1, 12];
  const [minPlies, maxPlies] = flags.plies === undefined ? middleGame : parsePlies(flags.plies);
  for (const position of randomPositions(game, { count: flags.count, minPlies, maxPlies, seed: flags.seed })) {
    await printRow(flags.json ? JSON.stringify({ position }) : position);
  }
}
