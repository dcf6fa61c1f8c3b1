import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { checkConformance } from "../../games/conformance.js";
import { type GameOptions, loadGame, specOf } from "../../games/spec.js";
import { print } from "../output.js";
import { counted } from "../views/words.js";

export async function run(path: string, flags: GameOptions & { json?: boolean }): Promise<void> {
  const game = await loadGame(specOf({ ...flags, game: existsSync(path) ? resolve(path) : path }));
  const positions = checkConformance(game);
  print(
    flags.json
      ? JSON.stringify({ game: game.name, valid: true, positions })
      : `${game.name}: no broken rule in ${counted(positions, "position")}.`,
  );
}
