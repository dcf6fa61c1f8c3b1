import { ArbreError, requireInteger } from "../errors.js";
import { Position } from "../notation/position.js";
import { treeOfProof } from "../proofs/proof-tree.js";
import { provePosition } from "../proofs/prove-json.js";
import type { Session } from "../solver/session.js";
import type { Settings } from "../solver/settings.js";
import { solveTree } from "../trees/solve-tree.js";
import type { Tree } from "../trees/tree.js";
import { checkJson } from "../verifier/check-json.js";
import { parseProof } from "../verifier/json-proof.js";
import type { TreeOptions } from "./options.js";

export async function treeFor(
  session: Session,
  position: Position,
  settings: Settings,
  options: TreeOptions,
): Promise<Tree> {
  const { proof, depth = proof ? Number.MAX_SAFE_INTEGER : 2, symmetry = false, maxPositions = 2000 } = options;
  const shape = {
    depth: requireInteger("the depth", depth, 0, Number.MAX_SAFE_INTEGER),
    symmetry,
    maxPositions: requireInteger("--max-positions", maxPositions, 1, 5_000_000),
  };
  if (!proof) return solveTree(session, position, shape, settings);
  if (proof === true) return treeOfProof(position, await provePosition(session, position, settings), shape);

  checkJson(session.game, parseProof(proof));
  const proven = Position.stored(session.game, proof.position, proof.toMove);
  if (proven.state.join() === position.state.join()) return treeOfProof(position, proof, shape);
  throw new ArbreError("BAD_OPTION", `the proof is of ${proof.position}, not of ${position.text}`);
}
