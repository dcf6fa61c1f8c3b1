import { ArbreError } from "../errors.js";
import { Position } from "../notation/position.js";
import { jsonStrategies } from "../proofs/json-strategy.js";
import { treeOfProof } from "../proofs/proof-tree.js";
import { proveAsJson } from "../proofs/prove-json.js";
import type { Session } from "../solver/session.js";
import type { Settings } from "../solver/settings.js";
import { solveTree } from "../trees/solve-tree.js";
import { shapeOf, type Tree } from "../trees/tree.js";
import { checkJson } from "../verifier/check-json.js";
import { parseProof } from "../verifier/json-proof.js";
import type { TreeOptions } from "./options.js";

export async function treeFor(
  session: Session,
  position: Position,
  settings: Settings,
  options: TreeOptions,
): Promise<Tree> {
  const { proof } = options;
  const shape = shapeOf(options, proof ? Number.MAX_SAFE_INTEGER : 2);
  if (!proof) return solveTree(session, position, shape, settings);
  if (proof !== true) {
    checkJson(session.game, parseProof(proof));
    const proven = Position.stored(session.game, proof.position, proof.toMove);
    if (proven.state.join() !== position.state.join())
      throw new ArbreError("BAD_OPTION", `the proof is of ${proof.position}, not of ${position.text}`);
  }
  const drawn = proof === true ? await proveAsJson(session, position, settings) : proof;
  return treeOfProof(position, jsonStrategies(session.game, drawn), shape);
}
