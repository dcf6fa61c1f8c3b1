// Checks the records of an outline from the rules alone. docs/proof-formats.md describes them.

import { stateAfter } from "../rules/games/game.js";
import { type NumberReader, OUTLINE } from "./compact-file.js";
import { CUT_SHORT, NOTHING, Walk } from "./walk.js";

/** The first records stand for leaves: one that is won, and one where the prover holds the draw. Each later one stands for a move. */
export const RECORDS = { wonLeaf: 0, heldLeaf: 1, firstMove: 2 };

/** What a leaf is worth to the prover. */
export type LeafOutcome = "win" | "draw" | "draw-or-win";

/** A position whose outcome the outline assumes. It is the prover's turn there. */
interface Assumption {
  /** Its number in the walk. */
  readonly position: number;
  readonly outcome: LeafOutcome;
}

/** Its positions are those with the prover to move. */
export class OutlineCheck extends Walk {
  version: number = OUTLINE.version;
  readonly leaves: Assumption[] = [];

  begin(): undefined {
    this.reachEachReply(this.root, NOTHING, NOTHING);
    this.turnRound();
  }

  step(numbers: NumberReader): undefined {
    const { game } = this;
    const [position, state] = this.take();
    const record = numbers.next() ?? this.fail(this.lineTo(position), CUT_SHORT);
    const move = record - RECORDS.firstMove;
    if (record === RECORDS.heldLeaf && this.mustWin) this.fail(this.lineTo(position), "a leaf is drawn, not won");
    if (move < 0) this.leaves.push({ position, outcome: this.outcomeOf(record) });
    else if (game.moves(state).includes(move)) this.reachEachReply(stateAfter(game, state, move), position, move);
    else this.fail(this.lineTo(position), "the strategy's move is not legal");
    this.turnRound();
  }

  private outcomeOf(leafRecord: number): LeafOutcome {
    if (leafRecord === RECORDS.wonLeaf) return "win";
    return this.version === OUTLINE.version ? "draw" : "draw-or-win";
  }

  private reachEachReply(state: Uint8Array, from: number, move: number): void {
    const { game } = this;
    const hasReplies = game.result(state) === undefined && game.toMove(state) !== this.prover;
    if (hasReplies)
      for (const reply of game.moves(state)) this.reach(stateAfter(game, state, reply), from, move, reply);
    else this.reach(state, from, move, NOTHING);
  }
}
