import { ArbreError } from "../../errors.js";
import { readText } from "../../files/text.js";
import type { Game } from "../../games/game.js";
import { type GameOptions, loadGame } from "../../games/spec.js";
import { specOfStored } from "../../games/stored-rules.js";
import { numbered, positionAt } from "../../notation/position.js";
import { parseStoredPosition } from "../../notation/stored.js";
import { type Proof, parseProof } from "../../proofs/proof.js";
import { verifyProof } from "../../proofs/verify.js";
import { print } from "../output.js";
import { counted, formatClaim } from "../views/words.js";

const MAX_PROOF_LENGTH = 500e6;

export async function readVerifiedProof(
  path: string,
  flags: GameOptions,
): Promise<{ game: Game; proof: Proof; positions: number }> {
  const text = await readText(path, MAX_PROOF_LENGTH);
  if (text.length > MAX_PROOF_LENGTH)
    throw new ArbreError("TOO_LARGE", `${path} is larger than 500 MB, the limit for a proof`);
  const proof = parseProof(text, path);
  const game = await loadGame(specOfStored(proof.rules, flags, path));
  return { game, proof, positions: verifyProof(game, proof) };
}

export async function run(path: string, flags: GameOptions & { json?: boolean; columnsFrom?: 0 | 1 }): Promise<void> {
  const { game, proof, positions } = await readVerifiedProof(path, flags);
  const { toMove, outcome } = proof;
  const { state, history } = parseStoredPosition(game, proof.position, toMove);
  const position = positionAt(numbered(game, flags.columnsFrom), state, history).text;
  if (flags.json) return print(JSON.stringify({ valid: true, game: game.name, position, toMove, outcome, positions }));
  print(`Verified ${formatClaim(game, { position, toMove, outcome })}. Checked ${counted(positions, "position")}.`);
}
