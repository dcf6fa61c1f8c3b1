// Checks the records of a proof of version 2 from the rules alone. docs/proof-formats.md describes the walk.

import { type Player, stateAfter } from "../rules/games/game.js";
import { EMPTY, type LineGame } from "../rules/games/line-game.js";
import { obviousMove } from "../rules/games/obvious-move.js";
import { grown, PositionSet } from "../rules/games/position-set.js";
import { faultOfResult, flawAfter } from "./claim.js";
import type { NumberReader } from "./compact-file.js";
import { Pairing, type Witness } from "./pairing.js";

/** In place of a move that is not made, or of a position where the game is over. */
export const NOTHING = -1;
const CUT_SHORT = "the records end before the strategy does";

/** The prover's answer to one move, and the number of the position that they lead to. */
export interface Answer {
  readonly move: number;
  readonly to: number;
}

/** Gives undefined for a record of answers. */
export function readWitness(game: LineGame, state: Uint8Array, next: () => number): Witness | undefined {
  const kind = next();
  if (kind === 0) return undefined;
  const oddColumn = game.rules.gravity && game.count(state, EMPTY) % 2 === 1 ? next() - 1 : -1;
  return { oddColumn, pairs: Array.from({ length: kind - 1 }, () => [next(), next()] as const) };
}

/**
 * One side's strategy. Its positions are those with the opponent to move, numbered as they are met.
 * Each has one record, in that order.
 */
export class RecordCheck {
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

  /** Reads the prover's first move, if it begins. */
  begin(numbers: NumberReader): Answer {
    const answer = this.answer(NOTHING, NOTHING, this.root, numbers);
    this.turnRound();
    return answer;
  }

  /** The positions of this round whose records are still to come. */
  *waiting(): Generator<Uint8Array> {
    const { round } = this;
    for (let index = this.checked - this.roundStart, end = round.size; index < end; index++)
      yield round.at(index) as Uint8Array;
  }

  /** Checks the next record. Gives its answer to each move, or none for a witness. */
  step(numbers: NumberReader): Answer[] {
    const { game } = this;
    const from = this.checked++;
    const state = this.round.at(from - this.roundStart) as Uint8Array;
    const witness = readWitness(game, state, () => numbers.next() ?? this.fail(this.lineTo(from), CUT_SHORT));
    const fault = witness && new Pairing(game, state, witness).fault(this.mustWin);
    if (fault) this.fail(this.lineTo(from), fault);
    const answers = witness
      ? []
      : game.moves(state).map((move) => this.answer(from, move, stateAfter(game, state, move), numbers));
    this.turnRound();
    return answers;
  }

  /** The moves from the root by which a position was first met. */
  lineTo(position: number, ...further: number[]): number[] {
    const { links } = this;
    const backwards = further.toReversed();
    for (let at = position; at !== NOTHING; at = links[3 * at]) backwards.push(links[3 * at + 2], links[3 * at + 1]);
    return backwards.reverse().filter((move) => move !== NOTHING);
  }

  private answer(from: number, reply: number, before: Uint8Array, numbers: NumberReader): Answer {
    const { game } = this;
    let [state, move] = [before, NOTHING];
    if (game.result(state) === undefined && game.toMove(state) === this.prover) {
      move = obviousMove(game, state) ?? numbers.next() ?? this.fail(this.lineTo(from, reply), CUT_SHORT);
      if (!game.moves(state).includes(move)) this.fail(this.lineTo(from, reply), "the strategy's move is not legal");
      state = stateAfter(game, state, move);
    }
    const result = game.result(state);
    if (result === undefined) return { move, to: this.meet(state, from, reply, move) };
    const fault = faultOfResult(result, this.prover, this.mustWin);
    return fault ? this.fail(this.lineTo(from, reply, move), fault) : { move, to: NOTHING };
  }

  private meet(state: Uint8Array, ...link: [from: number, reply: number, move: number]): number {
    const position = this.met - this.nextRound.size + this.nextRound.add(state);
    if (position === this.met) {
      this.links = grown(this.links, 3 * ++this.met);
      this.links.set(link, 3 * position);
    }
    return position;
  }

  private turnRound(): void {
    if (this.round === this.nextRound || this.checked < this.roundStart + this.round.size) return;
    this.roundStart = this.checked;
    this.round = this.nextRound;
    this.nextRound = new PositionSet(this.game, true);
  }

  private fail(line: readonly number[], reason: string): never {
    const moves = line.map((move) => this.game.formatMove(move));
    return flawAfter(this.game, this.prover, moves, reason);
  }
}
