// Makes the records of a compact proof: for a position with the opponent to move, a witness, or an answer to each move.

import { type Player, stateAfter } from "../../rules/games/game.js";
import { hashOf, symmetricIdentityOf } from "../../rules/games/identity.js";
import type { LineGame } from "../../rules/games/line-game.js";
import { obviousMove } from "../../rules/games/obvious-move.js";
import { boundAfterMove, exactly, finalValue, WIN } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";
import type { Engine } from "../engine.js";
import { WitnessFinder } from "./witnesses.js";

/** A win this near ends a line sooner than most witnesses do. Looking for further ones saves only 2%. */
const NEAR_WINS = [5, 7];
/** What a search that would only shorten the proof may spend. */
const SHORTCUT = { nodes: 4096 };

export type Oracle = Pick<Engine, "search" | "orderedMoves">;

export interface RecordsWanted {
  readonly states: readonly Uint8Array[];
  readonly prover: Player;
  /** What the prover's moves must be worth: 0 to hold a draw, and more to win in time. */
  readonly bound: number;
  /** A bit for the hash of each position that the proof has already. Threads race on it: it is only a hint. */
  readonly marks: Uint8Array;
}

export class RecordMaker {
  private readonly witnesses: WitnessFinder;

  constructor(
    private readonly game: LineGame,
    private readonly oracle: Oracle,
    private readonly wanted: RecordsWanted,
    private readonly budget: Budget,
  ) {
    this.witnesses = new WitnessFinder(game);
  }

  /** The numbers for each state, or null if the budget ran out. Where the prover is to move, they are its answer. */
  make(): number[][] | null {
    const { game, wanted } = this;
    const records: number[][] = [];
    for (const state of wanted.states) {
      const record = game.toMove(state) === wanted.prover ? this.answersAt([state]) : this.recordOf(state);
      if (!record) return null;
      records.push(record);
    }
    return records;
  }

  private recordOf(state: Uint8Array): number[] | undefined {
    const { game } = this;
    const witness = this.witnesses.find(state, this.wanted.bound > 0);
    if (witness) return witness;
    const answers = this.answersAt(game.moves(state).map((move) => stateAfter(game, state, move)));
    return answers && [0, ...answers];
  }

  /** The prover's moves, less the obvious ones. */
  private answersAt(states: readonly Uint8Array[]): number[] | undefined {
    const { game } = this;
    const answers = [];
    for (const state of states.filter((one) => game.result(one) === undefined)) {
      const obvious = obviousMove(game, state);
      const move = obvious ?? this.cheapestMove(state);
      if (move === undefined) return undefined;
      if (obvious === undefined) answers.push(move);
      const next = stateAfter(game, state, move);
      if (game.result(next) === undefined) this.mark(next);
    }
    return answers;
  }

  /** A move that keeps the bound, and adds little to the proof. */
  private cheapestMove(state: Uint8Array): number | undefined {
    const { game, budget } = this;
    const { bound, prover } = this.wanted;
    const moves = game.moves(state);
    const children = moves.map((move) => stateAfter(game, state, move));
    const moveTo = (isWanted: (child: Uint8Array) => boolean): number | undefined =>
      moves.find((_, rank) => isWanted(children[rank]));
    let move =
      moveTo((child) => game.result(child) === prover) ??
      moveTo((child) => this.isMarked(child) && this.keeps(child, bound, budget.part(SHORTCUT))) ??
      this.winWithin(state, 3) ??
      moveTo((child) => game.result(child) === undefined && this.witnesses.find(child, bound > 0) !== undefined);
    for (const plies of NEAR_WINS) move ??= this.winWithin(state, plies);
    return move ?? this.moveWorth(state, bound, budget);
  }

  private winWithin(state: Uint8Array, plies: number): number | undefined {
    const bound = Math.max(WIN - plies, this.wanted.bound);
    const budget = this.budget.part(SHORTCUT);
    return this.oracle.search(state, bound, budget).min >= bound ? this.moveWorth(state, bound, budget) : undefined;
  }

  private moveWorth(state: Uint8Array, bound: number, budget: Budget): number | undefined {
    return this.oracle
      .orderedMoves(state, bound)
      .find((move) => this.keeps(stateAfter(this.game, state, move), bound, budget));
  }

  /** Whether the move to `child` is worth the bound. */
  private keeps(child: Uint8Array, bound: number, budget: Budget): boolean {
    const refuting = boundAfterMove(bound, true);
    const final = finalValue(this.game, child);
    return (final === undefined ? this.oracle.search(child, refuting, budget) : exactly(final)).max < refuting;
  }

  private mark(state: Uint8Array): void {
    const bit = this.bitOf(state);
    this.wanted.marks[bit >>> 3] |= 1 << (bit & 7);
  }

  private isMarked(state: Uint8Array): boolean {
    const bit = this.bitOf(state);
    return (this.wanted.marks[bit >>> 3] & (1 << (bit & 7))) !== 0;
  }

  private bitOf(state: Uint8Array): number {
    return hashOf(symmetricIdentityOf(this.game, state)) % (8 * this.wanted.marks.length);
  }
}
