import { option, refusePosition } from "../../errors.js";
import { plainMark } from "../../options.js";
import type { Player, State } from "../games/game.js";
import { stateOfStones } from "../games/legal-state.js";
import { FIRST, type LineGame, SECOND } from "../games/line-game.js";
import { requireLegalMoves, requireRules } from "./account.js";
import { optionCheck } from "./fields.js";
import { namingForeignForms } from "./foreign-forms.js";
import type { Form, MoveList } from "./form.js";
import { readLineMove } from "./line-moves.js";
import { sidesNamed } from "./marks.js";
import { type MoveReading, Notation, type Played, START } from "./notation.js";
import { marksOf, type ReadOptions } from "./options.js";
import { readForm } from "./read.js";
import { setUpGrid } from "./setup.js";
import { playerIn } from "./turn-captions.js";

/** A position is its moves, or a diagram with slashes between its rows. */
export class LineNotation extends Notation<LineGame> {
  /** Whether a run of digits is a move to each. */
  private readonly isNarrow = this.game.rules.gravity && this.game.rules.columns <= 9;
  private readonly diagram = new RegExp(`^(?:[.xo]{${this.game.rules.columns}}(?:/(?!$)|$)){${this.game.rules.rows}}$`);

  override read(text: string, options: ReadOptions): Played {
    return namingForeignForms(text, () => this.judge(this.formOf(text, options, true), options));
  }

  /** What a text holds. Unless the size was given, a diagram may be of another. */
  formOf(text: string, options: ReadOptions, isSizeGiven: boolean): Form {
    // Most rows of a large batch are plain digits.
    const isRun = this.isNarrow && !options.marks && /^\d{1,999}$/.test(text) && /[3-9]/.test(text);
    if (isRun) return { moves: text.split("") };
    const { game, cellsFrom } = this;
    return readForm(text, { ...game.rules, isSizeGiven, marks: marksOf(options), cellsFrom, setup: options.setup });
  }

  judge(form: Form, options: ReadOptions): Played {
    const { game } = this;
    requireRules(form, game.rules);
    const unmet = form.fields && optionCheck(game, options)(Object.entries(form.fields));
    if (unmet) refusePosition(unmet);
    const played = "rows" in form ? setUpGrid(game, form, options) : this.playList(form, options);
    if (form.fields) requireLegalMoves(form, game, played.state as Uint8Array);
    return played;
  }

  /** Moves show whose turn it is. Who began only gives the sides their names. */
  private playList({ moves, columnsFrom, sides, captions = "" }: MoveList, { toMove, first }: ReadOptions): Played {
    if (
      /\b(?:0|zero)\W?(?:index|based)|from 0|columns 0/i.test(captions) &&
      (columnsFrom ?? this.game.firstColumn) === 1
    )
      refusePosition("the text counts columns from 0: give `columnsFrom: 0`");
    const numbered = columnsFrom === undefined ? this.game : this.game.numberedFrom(columnsFrom);
    const played = this.play(moves, toMove, numbered === this.game ? this : new LineNotation(numbered, this.cellsFrom));
    if (captions) this.requireMover(played.state, playerIn(captions));
    if (!sides && first === undefined) return played;
    const [named, flagged] = [sides ?? [], [plainMark(first)]].map(sidesNamed);
    if (named && flagged && flagged[0] !== named[0] && flagged[0] !== "x")
      refusePosition(`${option("first", first)} goes against the moves, the first of which is ${named[0]}'s`);
    return { ...played, sides: named ?? flagged };
  }

  override readStored(text: string, toMove: Player): Played {
    if (/^[.xo/]+$/.test(text)) return { state: stateOfStones(this.game, this.stonesOf(text), toMove, true) };
    return this.isNarrow && /^\d+$/.test(text) ? this.play(text.split(""), toMove) : super.readStored(text, toMove);
  }

  override readMove(state: State, text: string): MoveReading {
    return readLineMove(this.game, state as Uint8Array, text, this.cellsFrom);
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
      const column = Number(text[ply]) - 1;
      const cell = column >= 0 && column < game.rules.columns ? game.landing(stones, column) : -1;
      if (cell < 0) return undefined;
      stones[cell] = ply % 2 === 0 ? FIRST : SECOND;
    }
    return game.setUp(stones, toMove);
  }

  protected override nameOf(text: string): string {
    return this.game.rules.gravity && /^\d+$/.test(text) ? `column ${text}` : text;
  }

  private stonesOf(diagram: string): Uint8Array {
    if (!this.diagram.test(diagram)) refusePosition("not a board of this size");
    return this.game.stonesDrawn((row, column) => ".xo".indexOf(diagram[row * (this.game.rules.columns + 1) + column]));
  }
}
