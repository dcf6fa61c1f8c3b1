import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { checkGame, type GameOptions } from "../../../index.js";
import { counted } from "../../views/words.js";
import { print } from "../output.js";
import { libraryOptions, withModule } from "../subject.js";
import { refuseUsage } from "../terminal.js";

export async function run(path: string, flags: GameOptions & { json?: boolean }): Promise<void> {
  if (flags.game !== undefined) refuseUsage("name the game once: as the argument, without --game");
  const report = await checkGame(
    await withModule({ ...libraryOptions(flags), game: existsSync(path) ? resolve(path) : path }),
  );
  print(
    flags.json ? JSON.stringify(report) : `${report.game}: no broken rule in ${counted(report.positions, "position")}.`,
  );
}
