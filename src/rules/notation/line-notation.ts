import type { Player, State } from "../games/game.js";
import { formatSize } from "../games/grid.js";
import { FIRST, type LineGame, SECOND } from "../games/line-game.js";
import { type Form, optionsFor } from "./form.js";
import { readLineMove } from "./line-moves.js";
import { MoveNotation } from "./move-notation.js";
import { type MoveReading, type Played, START } from "./notation.js";
import { type ReadOptions, refusePosition } from "./options.js";
import { readForm } from "./read.js";
import { stateOfGrid, stateOfStones } from "./setup.js";

const ONE = "1".charCodeAt(0);

/** A position is its moves, or a diagram with slashes between its rows. */
export class LineNotation extends MoveNotation<LineGame> {
  /** Whether a run of digits is a move to each. */
  private readonly isNarrow = this.game.rules.gravity && this.game.rules.columns <= 9;

  override read(text: string, options: ReadOptions): Played {
    return this.judge(this.formOf(text, true), options);
  }

  /** What a text holds. Unless the size was given, a diagram may be of another. */
  formOf(text: string, isSizeGiven: boolean): Form {
    // Most rows of a large batch are plain digits.
    const isRun = this.isNarrow && /^\d{1,999}$/.test(text) && /[3-9]/.test(text);
    return isRun ? { moves: text.split("") } : readForm(text, { ...this.game.rules, isSizeGiven });
  }

  judge(form: Form, options: ReadOptions): Played {
    const { game } = this;
    const { size, line } = form;
    const { columns, rows, slices } = game.rules;
    // A diagram has the slices side by side.
    const drawn = formatSize("rows" in form ? { columns, rows } : game.rules);
    if (size && formatSize(size) !== drawn) {
      const sides = slices ? `, or ${columns}x${rows} with its slices side by side` : " (columns x rows)";
      refusePosition(
        `the ${"rows" in form ? "diagram" : "board"} is ${formatSize(size)}, but the game is ${formatSize(game.rules)}${sides}: see --size`,
        optionsFor(size, line ?? game.rules.line),
      );
    }
    if (line !== undefined && line !== game.rules.line) {
      refusePosition(`the position is for lines of ${line}, but the game has lines of ${game.rules.line}`, { line });
    }
    if ("rows" in form) return { state: stateOfGrid(game, form, options) };
    const firstColumn = form.columnsFrom ?? (options.zeroBased ? 0 : game.firstColumn);
    return this.play(
      form.moves,
      options.toMove,
      firstColumn === game.firstColumn ? this : new LineNotation(game.numberedFrom(firstColumn)),
    );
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
