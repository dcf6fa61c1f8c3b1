// The order in which a compact proof or an outline meets its positions. docs/proof-formats.md describes it.

import type { Player } from "../rules/games/game.js";
import type { LineGame } from "../rules/games/line-game.js";
import { grown, PositionSet } from "../rules/games/position-set.js";
import { faultOfResult, flawAfter } from "./claim.js";
import type { NumberReader } from "./compact-file.js";

/** In place of a move that is not made, or of a position where the game is over. */
export const NOTHING = -1;
export const CUT_SHORT = "the records end before the strategy does";

/** One side's strategy: a queue of positions, two plies apart and numbered as they are met. Each has one record, in that order. */
export abstract class Walk {
  met = 0;
  checked = 0;
  /** The positions whose records are being read, and those that they lead to. */
  private round: PositionSet;
  private nextRound: PositionSet;
  private roundStart = 0;
  /** For each position, the one that it was first reached from, and the two moves between them. */
  private links = new Int32Array(3);

  constructor(
    readonly game: LineGame,
    readonly root: Uint8Array,
    readonly prover: Player,
    readonly mustWin: boolean,
  ) {
    this.round = new PositionSet(game, true);
    // A win merges positions only within a round. So play cannot go in circles, and ends since the file does.
    this.nextRound = game.rules.popout && !mustWin ? this.round : new PositionSet(game, true);
  }

  /** Goes from the root to the first positions of the queue. */
  abstract begin(numbers: NumberReader): void;

  /** Checks the next record. */
  abstract step(numbers: NumberReader): void;

  /** The positions of this round whose records are still to come. */
  *waiting(): Generator<Uint8Array> {
    const { round } = this;
    for (let index = this.checked - this.roundStart, end = round.size; index < end; index++)
      yield round.at(index) as Uint8Array;
  }

  /** The moves from the root by which a position was first met. */
  lineTo(position: number, ...further: number[]): number[] {
    const { links } = this;
    const backwards = further.toReversed();
    for (let at = position; at !== NOTHING; at = links[3 * at]) backwards.push(links[3 * at + 2], links[3 * at + 1]);
    return backwards.reverse().filter((move) => move !== NOTHING);
  }

  /** Takes the first position off the queue, and gives it with its number. */
  protected take(): [position: number, state: Uint8Array] {
    const position = this.checked++;
    return [position, this.round.at(position - this.roundStart) as Uint8Array];
  }

  /** Checks a game that is over, or else queues its position and gives the number. */
  protected reach(state: Uint8Array, ...link: [from: number, first: number, second: number]): number {
    const result = this.game.result(state);
    if (result !== undefined) {
      const fault = faultOfResult(result, this.prover, this.mustWin);
      return fault ? this.fail(this.lineTo(...link), fault) : NOTHING;
    }
    const position = this.met - this.nextRound.size + this.nextRound.add(state);
    if (position === this.met) {
      this.links = grown(this.links, 3 * ++this.met);
      this.links.set(link, 3 * position);
    }
    return position;
  }

  protected turnRound(): void {
    if (this.round === this.nextRound || this.checked < this.roundStart + this.round.size) return;
    this.roundStart = this.checked;
    this.round = this.nextRound;
    this.nextRound = new PositionSet(this.game, true);
  }

  protected fail(line: readonly number[], reason: string): never {
    const moves = line.map((move) => this.game.formatMove(move));
    return flawAfter(this.game, this.prover, moves, reason);
  }
}
