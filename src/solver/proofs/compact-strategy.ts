// Plays from a compact proof. A record may be about a mirror image of the real position, so the strategy
// is followed in a *shadow* game, and each move is carried over by the position that it leads to.

import { stateAfter } from "../../rules/games/game.js";
import { keyOf, symmetricKeyOf } from "../../rules/games/identity.js";
import { EMPTY, type LineGame } from "../../rules/games/line-game.js";
import { obviousMove } from "../../rules/games/obvious-move.js";
import { grown } from "../../rules/games/position-set.js";
import type { Position } from "../../rules/notation/position.js";
import type { Listener } from "../../verifier/check-compact.js";
import { NumberReader } from "../../verifier/compact-file.js";
import { Pairing } from "../../verifier/pairing.js";
import { type Answer, type RecordCheck, readWitness } from "../../verifier/record-check.js";
import { NOTHING } from "../../verifier/walk.js";
import type { Place, Strategies } from "./strategy.js";

/** The latest that a win can come, from a position with the loser to move. */
function latestWin(game: LineGame, empties: number): number {
  return empties % 2 === (game.rules.misere ? 1 : 0) ? empties : empties - 1;
}

class CompactStrategy {
  /** For each record: where it lies in the file, and where its answers end. */
  private offsets = new Uint32Array(1);
  private ends = new Uint32Array(1);
  /** The move and the next position of each answer. */
  private answers = new Int32Array(2);
  private records = 0;
  /** For each record of a win, the most plies that it can take. */
  private longest = new Uint32Array(0);
  private bytes: Uint8Array = new Uint8Array(0);
  private readonly game: LineGame;

  constructor(
    readonly check: RecordCheck,
    private readonly first: Answer,
  ) {
    this.game = check.game;
  }

  readonly add = (answers: Answer[], offset: number): void => {
    const start = this.ends[this.records - 1] ?? 0;
    this.offsets = grown(this.offsets, this.records + 1);
    this.ends = grown(this.ends, this.records + 1);
    this.answers = grown(this.answers, 2 * (start + answers.length));
    for (const [index, { move, to }] of answers.entries()) this.answers.set([move, to], 2 * (start + index));
    this.offsets[this.records] = offset;
    this.ends[this.records++] = start + answers.length;
  };

  begin(root: Uint8Array, bytes: Uint8Array): Place {
    this.bytes = bytes;
    if (this.check.mustWin) this.measureLines(root);
    return this.answering(root, root, this.first);
  }

  /** In a win, every answer leads to a later record. */
  private measureLines(root: Uint8Array): void {
    const { game, records } = this;
    const empties = new Int16Array(records).fill(game.count(root, EMPTY) - (this.first.move === NOTHING ? 0 : 1));
    for (let record = 0; record < records; record++)
      for (const { to } of this.answersOf(record)) if (to !== NOTHING) empties[to] = empties[record] - 2;
    this.longest = new Uint32Array(records);
    for (let record = records - 1; record >= 0; record--) {
      const lines = this.answersOf(record).map((answer) => 1 + this.pliesOf(answer));
      this.longest[record] = lines.length > 0 ? Math.max(...lines) : latestWin(game, empties[record]);
    }
  }

  private answersOf(record: number): Answer[] {
    const answers = [];
    for (let at = this.ends[record - 1] ?? 0; at < this.ends[record]; at++)
      answers.push({ move: this.answers[2 * at], to: this.answers[2 * at + 1] });
    return answers;
  }

  /** From just before the answer. */
  private pliesOf({ move, to }: Answer): number {
    return (move === NOTHING ? 0 : 1) + (this.longest[to] ?? 0);
  }

  /** The move from `state` to an image of `target`. */
  private moveTowards(state: Uint8Array, target: Uint8Array): number {
    const { game } = this;
    const key = symmetricKeyOf(game, target);
    return game.moves(state).find((move) => symmetricKeyOf(game, stateAfter(game, state, move)) === key) as number;
  }

  private place(
    real: Uint8Array,
    plies: number,
    isPaired: boolean,
    after: (next: Uint8Array) => Place,
    move?: number,
  ): Place {
    return {
      key: `${plies} ${isPaired} ${keyOf(this.game, real)}`,
      move,
      plies: this.check.mustWin ? plies : null,
      isPaired,
      after: (played) => after(stateAfter(this.game, real, played)),
    };
  }

  private answering(real: Uint8Array, shadow: Uint8Array, answer: Answer): Place {
    const { game, check } = this;
    const { move, to } = answer;
    const plies = this.pliesOf(answer);
    if (move !== NOTHING) {
      const shadowAfter = stateAfter(game, shadow, move);
      const after = (next: Uint8Array): Place => this.answering(next, shadowAfter, { move: NOTHING, to });
      return this.place(real, plies, false, after, this.moveTowards(real, shadowAfter));
    }
    if (to === NOTHING) return this.place(real, 0, false, (next) => this.answering(next, shadow, answer));

    const recorded = check.lineTo(to).reduce((state, played) => stateAfter(game, state, played), check.root);
    const numbers = new NumberReader(this.bytes, this.offsets[to]);
    const witness = readWitness(game, recorded, () => numbers.next() as number);
    if (witness) return this.following(real, recorded, new Pairing(game, recorded, witness));
    return this.place(real, plies, false, (next) => {
      const reply = this.moveTowards(recorded, next);
      const chosen = this.answersOf(to)[game.moves(recorded).indexOf(reply)];
      return this.answering(next, stateAfter(game, recorded, reply), chosen);
    });
  }

  /** @param taken the cell that the opponent has just played, if it is the prover's turn */
  private following(real: Uint8Array, shadow: Uint8Array, pairing: Pairing, taken?: number): Place {
    const { game } = this;
    const empties = game.count(shadow, EMPTY);
    if (taken === undefined || game.result(shadow) !== undefined) {
      return this.place(real, game.result(shadow) ? 0 : latestWin(game, empties), true, (next) => {
        const reply = this.moveTowards(shadow, next);
        return this.following(next, stateAfter(game, shadow, reply), pairing, game.landing(shadow, reply));
      });
    }
    const moves = game.moves(shadow);
    const spareCells = pairing.spareCells();
    const move =
      obviousMove(game, shadow) ??
      moves.find((one) => game.landing(shadow, one) === pairing.partners[taken]) ??
      moves.find((one) => spareCells.includes(game.landing(shadow, one)));
    const shadowAfter = stateAfter(game, shadow, move as number);
    const after = (next: Uint8Array): Place => this.following(next, shadowAfter, pairing);
    const plies = game.result(shadowAfter) ? 1 : 1 + latestWin(game, empties - 1);
    return this.place(real, plies, true, after, this.moveTowards(real, shadowAfter));
  }
}

/** Gathers the strategies of a proof while it is checked. */
export class CompactStrategies {
  private readonly strategies: CompactStrategy[] = [];

  readonly listener: Listener = (check, first) => {
    const strategy = new CompactStrategy(check, first);
    this.strategies.push(strategy);
    return strategy.add;
  };

  from(root: Position, bytes: Uint8Array): Strategies {
    return new Map(this.strategies.map((one) => [one.check.prover, one.begin(root.state as Uint8Array, bytes)]));
  }
}
