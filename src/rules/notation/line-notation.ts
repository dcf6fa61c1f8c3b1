import { refusePosition } from "../../errors.js";
import type { Player, State } from "../games/game.js";
import { stateOfStones } from "../games/legal-state.js";
import { FIRST, type LineGame, SECOND } from "../games/line-game.js";
import { requireLegalMoves, requireRules } from "./account.js";
import type { Form } from "./form.js";
import { readLineMove } from "./line-moves.js";
import { MoveNotation } from "./move-notation.js";
import { type MoveReading, type Played, START } from "./notation.js";
import { marksOf, type ReadOptions } from "./options.js";
import { readForm } from "./read.js";
import { setUpGrid } from "./setup.js";

const ONE = "1".charCodeAt(0);

/** A position is its moves, or a diagram with slashes between its rows. */
export class LineNotation extends MoveNotation<LineGame> {
  /** Whether a run of digits is a move to each. */
  private readonly isNarrow = this.game.rules.gravity && this.game.rules.columns <= 9;

  override read(text: string, options: ReadOptions): Played {
    return this.judge(this.formOf(text, options, true), options);
  }

  /** What a text holds. Unless the size was given, a diagram may be of another. */
  formOf(text: string, options: ReadOptions, isSizeGiven: boolean): Form {
    // Most rows of a large batch are plain digits.
    const isRun = this.isNarrow && !options.marks && /^\d{1,999}$/.test(text) && /[3-9]/.test(text);
    return isRun
      ? { moves: text.split("") }
      : readForm(text, { ...this.game.rules, isSizeGiven, marks: marksOf(options) });
  }

  judge(form: Form, options: ReadOptions): Played {
    const { game } = this;
    requireRules(form, game.rules);
    const reader =
      "rows" in form || form.columnsFrom === undefined ? this : new LineNotation(game.numberedFrom(form.columnsFrom));
    const played = "rows" in form ? setUpGrid(game, form, options) : this.play(form.moves, options.toMove, reader);
    if (form.fields) requireLegalMoves(form, game, played.state as Uint8Array);
    return played;
  }

  override readStored(text: string, toMove: Player): Played {
    if (/^[.xo/]+$/.test(text)) return { state: stateOfStones(this.game, this.stonesOf(text), toMove) };
    return this.isNarrow && /^\d+$/.test(text) ? this.play(text.split(""), toMove) : super.readStored(text, toMove);
  }

  override readMove(state: State, text: string): MoveReading {
    return readLineMove(this.game, state as Uint8Array, text, this.game.firstColumn);
  }

  override write({ state, line }: Played): string {
    return line ? this.join(line.map((move) => this.game.formatMove(move))) : this.writeState(state);
  }

  override writeState(state: State): string {
    return this.game
      .symbolRows(state as Uint8Array)
      .map((row) => row.join(""))
      .join("/");
  }

  override join(moves: readonly string[]): string {
    return moves.join(this.isNarrow && moves.every((move) => move.length === 1) ? "" : ",") || START;
  }

  /** Most of a book is runs of digits. A line stays once it is made, so it is enough to look for one at the end. */
  protected override readUnplayed(text: string, toMove: Player): State | undefined {
    const { game } = this;
    if (!this.isNarrow || game.rules.popout || (text.length % 2 === 0) !== (toMove === "first")) return undefined;
    const stones = new Uint8Array(game.cells);
    for (let ply = 0; ply < text.length; ply++) {
      const column = text.charCodeAt(ply) - ONE;
      const cell = column >= 0 && column < game.rules.columns ? game.landing(stones, column) : -1;
      if (cell < 0) return undefined;
      stones[cell] = ply % 2 === 0 ? FIRST : SECOND;
    }
    return game.setUp(stones, toMove);
  }

  protected override nameOf(text: string): string {
    return this.game.rules.gravity && /^\d+$/.test(text) ? `column ${text}` : text;
  }

  private stonesOf(text: string): Uint8Array {
    const { cells, rules } = this.game;
    const stones = new Uint8Array(cells);
    let isBoard = text.length === cells + rules.rows - 1;
    for (let row = rules.rows - 1, at = 0; row >= 0 && isBoard; row--, at++) {
      for (let cell = row; cell < cells; cell += rules.rows, at++) {
        if (text[at] !== ".") stones[cell] = text[at] === "x" ? FIRST : SECOND;
        isBoard &&= text[at] !== "/";
      }
      isBoard &&= (text[at] ?? "/") === "/";
    }
    return isBoard ? stones : refusePosition("not a board of this size");
  }
}
