import { ArbreError } from "../errors.js";
import type { Position } from "../notation/position.js";
import { proveAsJson } from "../proofs/prove-json.js";
import type { Session } from "../solver/session.js";
import type { Settings } from "../solver/settings.js";
import { solveTree } from "../trees/solve-tree.js";
import { shapeOf, type Tree } from "../trees/tree.js";
import type { TreeOptions } from "./options.js";
import { openProof } from "./proofs.js";

export async function treeFor(
  session: Session,
  position: Position,
  settings: Settings,
  options: TreeOptions,
): Promise<Tree> {
  const shape = shapeOf(options, 2);
  if (!options.proof) return solveTree(session, position, shape, settings);
  const given = options.proof === true ? await proveAsJson(session, position, settings) : options.proof;
  const proof = await openProof(given, { game: session.game });
  if (proof.position.state.join() === position.state.join()) return proof.treeFrom(position, options);
  throw new ArbreError("BAD_OPTION", `the proof is of ${proof.position.text}, not of ${position.text}`);
}
