import { readText } from "../../files/text.js";
import { ArbreError, type GameOptions, verify } from "../../index.js";
import { print } from "../output.js";
import { counted, formatClaim } from "../views/words.js";

const MAX_PROOF_LENGTH = 500e6;

export async function readProofText(path: string): Promise<string> {
  const text = await readText(path, MAX_PROOF_LENGTH);
  if (text.length <= MAX_PROOF_LENGTH) return text;
  throw new ArbreError("TOO_LARGE", `${path} is larger than 500 MB, the limit for a proof`);
}

export async function run(path: string, flags: GameOptions & { json?: boolean; columnsFrom?: 0 | 1 }): Promise<void> {
  const verdict = await verify(await readProofText(path), flags);
  print(
    flags.json
      ? JSON.stringify(verdict)
      : `Verified ${formatClaim(verdict)}. Checked ${counted(verdict.positions, "position")}.`,
  );
}
