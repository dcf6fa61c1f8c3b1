import { refuseOption } from "../../errors.js";
import type { Position } from "../../rules/notation/position.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { solveTree } from "../trees/solve-tree.js";
import { shapeOf, type Tree } from "../trees/tree.js";
import type { TreeOptions } from "./options.js";
import { proveAsJson } from "./prove-json.js";
import { openProof } from "./saved-proofs.js";

export async function treeFor(
  session: Session,
  position: Position,
  settings: Settings,
  options: TreeOptions,
): Promise<Tree> {
  const shape = shapeOf(options, 2);
  if (!options.proof) return solveTree(session, position, shape, settings);
  if (shape.alphaBeta) refuseOption("`alphaBeta` marks a whole tree, and cannot go with `proof`");
  const given = options.proof === true ? await proveAsJson(session, position, settings) : options.proof;
  const proof = await openProof(given, { game: session.game });
  if (proof.position.state.join() === position.state.join()) return proof.treeFrom(position, options);
  refuseOption(`the proof is of ${proof.position.text}, not of ${position.text}`);
}
