// The moves of a file, compared with perfect play.

import { ArbreError } from "../../errors.js";
import { moveText } from "../../rules/games/game.js";
import { emptyCellsOf, isScored } from "../../rules/games/line-game.js";
import type { Position } from "../../rules/notation/position.js";
import type { Analysis, Judgement } from "../session/result.js";
import { verdictOn } from "./verdict.js";

function legalMove({ state, result, notation }: Position, text: string): number | undefined {
  const reading = result ? undefined : notation.readMove(state, text);
  return typeof reading === "number" ? reading : undefined;
}

export function judgeMove(position: Position, text: string, analysis: Analysis, weak: boolean): Judgement {
  const { game, state, line } = position;
  const ply = line?.length ?? (isScored(game) ? game.cells - emptyCellsOf(game, state) : null);
  const legal = legalMove(position, text);
  if (legal === undefined) return { move: text, verdict: "illegal", ply };
  const move = moveText(game, state, legal);
  const value = analysis.moves.find((one) => one.move === move) as Analysis["moves"][number];
  return { move, verdict: value.best ? "best" : verdictOn(value, analysis, weak), ply };
}

function shapeOf(move: string): string {
  return move.replace(/\p{L}+/gu, "a").replace(/\d+/g, "0");
}

/** An agent may give a move that is none. If no row has a move, though, the fault is in how the file is read. */
export class MoveWatch {
  private example?: string;
  private hasMove = false;

  see(position: Position, text: string): void {
    this.example ??= text;
    const legal = [...position.moves(), ...(position.notation.cellsFrom === undefined ? [] : ["0"])];
    this.hasMove ||=
      position.result !== null || legalMove(position, text) !== undefined || legal.map(shapeOf).includes(shapeOf(text));
  }

  requireMove(): void {
    const { example, hasMove } = this;
    if (hasMove || example === undefined) return;
    const hint = /^\d+$/.test(example) ? ": if it is a cell's number, give `cellsFrom: 0` or `cellsFrom: 1`" : "";
    throw new ArbreError("BAD_FILE", `no move of the file can be read, such as "${example.slice(0, 40)}"${hint}`);
  }
}
