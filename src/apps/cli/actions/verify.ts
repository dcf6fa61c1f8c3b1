import { type GameOptions, verify } from "../../../index.js";
import { counted, formatClaim } from "../../views/words.js";
import { print } from "../output.js";
import { readProof } from "../proof-file.js";

export async function run(path: string, flags: GameOptions & { json?: boolean; columnsFrom?: 0 | 1 }): Promise<void> {
  const verdict = await verify(await readProof(path), flags);
  print(
    flags.json
      ? JSON.stringify(verdict)
      : `Verified ${formatClaim(verdict)}. Checked ${counted(verdict.positions, "position")}.`,
  );
}
