import { type RandomOptions, randomPositions } from "../../../index.js";
import { printRow } from "../output.js";
import { libraryOptions, withModule } from "../subject.js";

export async function run(flags: RandomOptions & { json?: boolean }): Promise<void> {
  for (const position of randomPositions(libraryOptions(await withModule(flags)))) {
    const drained = printRow(flags.json ? JSON.stringify({ position }) : position.text);
    if (drained) await drained;
  }
}
