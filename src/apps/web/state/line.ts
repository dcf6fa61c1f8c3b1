import { ArbreError, Position } from "../../../browser.js";
import { attempt, keyOf, optionsOf, type Rules, startOf } from "./rules.js";

/** Far more than fill any board. Only PopOut could go on longer. */
const MAX_MOVES = 1000;

/** A line of play, and the ply in it that is shown. The moves beyond that can be redone. It never changes. */
export class Line {
  private constructor(
    readonly rules: Rules,
    /** One more than the moves. */
    readonly positions: readonly Position[],
    readonly moves: readonly string[],
    readonly ply: number,
  ) {}

  /** The line that led to a position, or that begins there if it has no history, and then the `further` moves. */
  static to(rules: Rules, position = startOf(rules), further: readonly string[] = []): Line {
    const { history } = position;
    const moves = [...(history ?? []), ...further];
    if (moves.length > MAX_MOVES) throw new ArbreError("TOO_LARGE", `the page takes games of up to ${MAX_MOVES} moves`);
    const positions = [history ? startOf(rules) : position];
    for (const [ply, move] of moves.entries()) positions.push(positions[ply].play(move));
    return new Line(rules, positions, moves, moves.length);
  }

  get position(): Position {
    return this.positions[this.ply];
  }

  get played(): readonly string[] {
    return this.moves.slice(0, this.ply);
  }

  /** How often the position has occurred. Only in PopOut can that be more than once. */
  get occurrences(): number {
    const faceOf = ({ board, toMove }: Position): string => `${board} ${toMove}`;
    const face = faceOf(this.position);
    return this.rules.popout ? this.positions.slice(0, this.ply + 1).filter((one) => faceOf(one) === face).length : 1;
  }

  at(ply: number): Line {
    const isThere = ply >= 0 && ply <= this.moves.length && ply !== this.ply;
    return isThere ? new Line(this.rules, this.positions, this.moves, ply) : this;
  }

  /** A move that is not legal changes nothing: a fast hand can be ahead of the screen. */
  play(move: string): Line {
    const { rules, positions, moves, ply, position } = this;
    if (moves[ply] === move) return this.at(ply + 1);
    if (!position.moves().includes(move) || ply === MAX_MOVES) return this;
    return new Line(rules, [...positions.slice(0, ply + 1), position.play(move)], [...this.played, move], ply + 1);
  }

  /** The same moves under other rules, if they can be played on the same board and no result changes. */
  under(rules: Rules): Line | undefined {
    if (rules.game !== this.rules.game || rules.size !== this.rules.size) return undefined;
    const [{ text, toMove, isSetUp: setup }] = this.positions;
    const kept = attempt(() =>
      Line.to(rules, Position.parse(text, { ...optionsOf(rules), toMove, setup }), this.played),
    );
    if (!(kept instanceof Line) || kept.position.result !== this.position.result) return undefined;
    return kept.withRedo(this.moves.slice(this.ply));
  }

  /** This line, with as many of these moves to redo as can be played. */
  withRedo(moves: readonly string[]): Line {
    let line: Line = this;
    for (const move of moves) {
      const next = line.play(move);
      if (next === line) break;
      line = next;
    }
    return line.at(this.ply);
  }

  /** This line at the other's position if it passes through that, so that its later moves are kept. */
  reconciledWith(other: Line): Line {
    const own = this.positions[other.ply];
    const passes =
      own &&
      `${this.rules.sides}` === `${other.rules.sides}` &&
      keyOf(own) === keyOf(other.position) &&
      keyOf(this.positions[0]) === keyOf(other.positions[0]);
    return passes ? this.at(other.ply) : other;
  }
}
