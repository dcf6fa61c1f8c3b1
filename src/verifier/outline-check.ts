// Checks the records of an outline from the rules alone. docs/proof-formats.md describes them.

import { stateAfter } from "../rules/games/game.js";
import type { NumberReader } from "./compact-file.js";
import { CUT_SHORT, NOTHING, Walk } from "./walk.js";

/** The first records stand for leaves with these outcomes. Each later one stands for a move. */
export const LEAF_OUTCOMES = ["win", "draw"] as const;

/** A position whose outcome the outline assumes. It is the prover's turn there. */
interface Assumption {
  /** Its number in the walk. */
  readonly position: number;
  readonly outcome: (typeof LEAF_OUTCOMES)[number];
}

/** Its positions are those with the prover to move. */
export class OutlineCheck extends Walk {
  readonly leaves: Assumption[] = [];

  begin(): undefined {
    this.reachEachReply(this.root, NOTHING, NOTHING);
    this.turnRound();
  }

  step(numbers: NumberReader): undefined {
    const { game } = this;
    const [position, state] = this.take();
    const record = numbers.next() ?? this.fail(this.lineTo(position), CUT_SHORT);
    const outcome = LEAF_OUTCOMES.at(record);
    const move = record - LEAF_OUTCOMES.length;
    if (outcome === "draw" && this.mustWin) this.fail(this.lineTo(position), "a leaf is drawn, not won");
    if (outcome) this.leaves.push({ position, outcome });
    else if (game.moves(state).includes(move)) this.reachEachReply(stateAfter(game, state, move), position, move);
    else this.fail(this.lineTo(position), "the strategy's move is not legal");
    this.turnRound();
  }

  private reachEachReply(state: Uint8Array, from: number, move: number): void {
    const { game } = this;
    const hasReplies = game.result(state) === undefined && game.toMove(state) !== this.prover;
    if (hasReplies)
      for (const reply of game.moves(state)) this.reach(stateAfter(game, state, reply), from, move, reply);
    else this.reach(state, from, move, NOTHING);
  }
}
