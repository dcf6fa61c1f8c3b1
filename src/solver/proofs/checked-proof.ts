import { refuseOption, refusePosition } from "../../errors.js";
import { checked } from "../../options.js";
import { moveText, type Player } from "../../rules/games/game.js";
import { notationOf, type Position } from "../../rules/notation/position.js";
import type { Claim } from "../../verifier/claim.js";
import { positionsAlong } from "../calls/positions-along.js";
import { shapeOf, type Tree, type TreeShape } from "../trees/tree.js";
import { TREE_OF_PROOF } from "./options.js";
import { treeOfProof } from "./proof-tree.js";
import type { Strategies } from "./strategy.js";

/** A compact proof is far too large to draw whole. */
const TOP_PLIES = 4;

/** A proof that has passed its check. */
export class CheckedProof {
  /** Whose strategies it has: the winner's, or for a draw both. */
  readonly players: Player[];
  readonly #strategies: Strategies;
  readonly #depth: number;

  /** @internal */
  constructor(
    readonly position: Position,
    /** For the side to move. */
    readonly outcome: Claim["outcome"],
    strategies: Strategies,
    isCompact: boolean,
  ) {
    this.players = [...strategies.keys()];
    this.#strategies = strategies;
    this.#depth = isCompact ? TOP_PLIES : Number.MAX_SAFE_INTEGER;
  }

  /** The proof's move after these moves from its position, and in a win a bound on the plies that are left, that move included. */
  moveAfter(moves: readonly string[] = []): { move: string; plies: number | null } {
    const positions = positionsAlong(this.position, moves);
    const { game, state, toMove, result } = positions[moves.length];
    if (result) refusePosition("the game is over, so there is no move to choose");
    let place = this.#strategies.get(toMove);
    if (!place) refuseOption(`the proof has no strategy for the ${toMove} player`);
    for (const [ply, text] of moves.entries()) {
      const move = notationOf(game).readMove(positions[ply].state, String(text).trim()) as number;
      if ((place.move ?? move) !== move) refusePosition(`move ${ply + 1} (${text}) is not the proof's own`);
      place = place.after(move);
    }
    return { move: moveText(game, state, place.move as number), plies: place.plies };
  }

  /** By default the top 4 plies of a compact proof, and all of another. */
  tree(options: { depth?: number; maxPositions?: number } = {}): Tree {
    return this.treeFrom(this.position, checked(TREE_OF_PROOF, options));
  }

  /** @internal `root` is the proof's own position, perhaps reached or numbered otherwise. */
  treeFrom(root: Position, options: Partial<TreeShape>): Tree {
    return treeOfProof(root, this.#strategies, shapeOf(options, this.#depth));
  }
}
