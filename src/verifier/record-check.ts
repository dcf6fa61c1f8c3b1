// Checks the records of a compact proof from the rules alone.

import { stateAfter } from "../rules/games/game.js";
import { EMPTY, type LineGame } from "../rules/games/line-game.js";
import { obviousMove } from "../rules/games/obvious-move.js";
import { LATEST_VERSION, type NumberReader } from "./compact-file.js";
import { Pairing, type Witness } from "./pairing.js";
import { CUT_SHORT, NOTHING, Walk } from "./walk.js";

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

/** Its positions are those with the opponent to move. */
export class RecordCheck extends Walk {
  /** That of the file, which says what a witness may rest on. */
  version: number = LATEST_VERSION;

  /** Reads the prover's first move, if it begins. */
  begin(numbers: NumberReader): Answer {
    const answer = this.answer(NOTHING, NOTHING, this.root, numbers);
    this.turnRound();
    return answer;
  }

  /** Gives the record's answer to each move, or none for a witness. */
  step(numbers: NumberReader): Answer[] {
    const { game } = this;
    const [from, state] = this.take();
    const witness = readWitness(game, state, () => numbers.next() ?? this.fail(this.lineTo(from), CUT_SHORT));
    const fault = witness && new Pairing(game, state, witness).fault(this.mustWin, this.version);
    if (fault) this.fail(this.lineTo(from), fault);
    const answers = witness
      ? []
      : game.moves(state).map((move) => this.answer(from, move, stateAfter(game, state, move), numbers));
    this.turnRound();
    return answers;
  }

  private answer(from: number, reply: number, before: Uint8Array, numbers: NumberReader): Answer {
    const { game } = this;
    let state = before;
    let move = NOTHING;
    if (game.result(state) === undefined && game.toMove(state) === this.prover) {
      move = obviousMove(game, state) ?? numbers.next() ?? this.fail(this.lineTo(from, reply), CUT_SHORT);
      if (!game.moves(state).includes(move)) this.fail(this.lineTo(from, reply), "the strategy's move is not legal");
      state = stateAfter(game, state, move);
    }
    return { move, to: this.reach(state, from, reply, move) };
  }
}
