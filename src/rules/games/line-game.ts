import type { Game, GameSpec, Player, State } from "./game.js";
import {
  cellCount,
  cellName,
  columnLetter,
  type LineRules,
  linesByCell,
  linesOf,
  sidesOf,
  widthOf,
  withoutRepeats,
} from "./grid.js";
import { symmetriesOf } from "./symmetries.js";

export const EMPTY = 0;
export const FIRST = 1;
export const SECOND = 2;
export const DRAWN = 3;
const RESULTS = [undefined, "first", "second", "draw"] as const;
const WORTH_BY_GAPS = [0, 24, 6, 2];
const SLICE_GAP = "   ";
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split(" ");

export function rivalOf(stone: number): number {
  return FIRST + SECOND - stone;
}

/** Whether any of the runs that `cells` holds end to end is all of one stone. */
function holdsRun(state: Uint8Array, cells: Uint16Array, length: number, stone: number): boolean {
  for (let end = length; end <= cells.length; end += length) {
    let at = end - length;
    while (at < end && state[cells[at]] === stone) at++;
    if (at === end) return true;
  }
  return false;
}

function describe(rules: LineRules): string {
  const { rows, slices, line, gravity, misere, cylinder, popout } = rules;
  const width = widthOf(rules);
  return [
    `${slices ? `${slices} slices of ` : ""}${width} column${width === 1 ? "" : "s"}`,
    `${rows} row${rows === 1 ? "" : "s"}`,
    `${NUMBER_WORDS[line] ?? line} in a row${misere ? " loses" : ""}`,
    ...(gravity ? [] : ["no gravity"]),
    ...(cylinder ? ["on a cylinder"] : []),
    ...(popout ? ["PopOut"] : []),
  ].join(", ");
}

/** A guess at the nodes of a hard position. It is fitted to empty boards that take from a second to some minutes. */
export function expectedNodesOf(rules: LineRules, empties = cellCount(rules), moves = rules.columns): number {
  const { gravity, misere, line, columns, slices } = rules;
  const [, middle, longest] = sidesOf(rules).toSorted((a, b) => a - b);
  if ((line <= 3 && !misere) || line > longest || middle <= 2) return 0;
  if (slices && gravity && !misere) return 10 ** (0.22 * empties - 1.6);
  if (!gravity) return 10 ** (misere ? 0.25 * empties + 1 : (line > 4 ? 0.14 : 0.2) * empties);
  return 10 ** (0.19 * empties + 0.45 * Math.min(columns, moves) - 3.95 + (misere && slices ? 1.5 : 0));
}

/**
 * Connect Four and its relatives. A move is a column under gravity and a cell without it.
 * A state is a byte per cell, then the stone to be played next, then the result.
 */
export class LineGame implements Game<Uint8Array> {
  readonly name: string;
  readonly spec: GameSpec;
  readonly cells: number;
  readonly firstColumn: 0 | 1 = 1;
  readonly lines: readonly number[][];
  protected readonly crossing: number[][][];
  /** For each cell, the other cells of each line through it, end to end. */
  private readonly neighbours: Uint16Array[];
  /** The same for the lines that begin at the cell. */
  private readonly onwards: Uint16Array[];
  /** Every line, end to end, which is several times faster to read through. */
  private readonly lineCells: Uint16Array;
  private readonly maps: number[][];
  private twin?: this;

  constructor(readonly rules: LineRules) {
    this.name = describe(rules);
    this.spec = { kind: "line", rules };
    this.cells = cellCount(rules);
    this.lines = linesOf(rules);
    this.lineCells = Uint16Array.from(this.lines.flat());
    this.crossing = linesByCell(rules);
    this.neighbours = this.crossing.map((lines, cell) =>
      Uint16Array.from(lines.flat().filter((other) => other !== cell)),
    );
    this.onwards = this.crossing.map((lines, cell) =>
      Uint16Array.from(lines.flatMap(([first, ...rest]) => (first === cell ? rest : []))),
    );
    this.maps = symmetriesOf(rules);
  }

  numberedFrom(firstColumn: 0 | 1): this {
    if (firstColumn === this.firstColumn) return this;
    const Rules = this.constructor as new (rules: LineRules) => this;
    const twin = this.twin ?? Object.assign(new Rules(this.rules), { firstColumn, twin: this });
    this.twin = twin;
    return twin;
  }

  start(): Uint8Array {
    const state = new Uint8Array(this.cells + 2);
    state[this.cells] = FIRST;
    return state;
  }

  /** The state with these stones. It takes a line to be the work of the last move. */
  setUp(stones: ArrayLike<number>, toMove: Player): Uint8Array {
    const state = this.start();
    state.set(stones);
    state[this.cells] = toMove === "first" ? FIRST : SECOND;
    const lastMover = rivalOf(state[this.cells]);
    if (this.hasLine(state, lastMover)) this.conclude(state, lastMover);
    else this.conclude(state, this.hasLine(state, rivalOf(lastMover)) ? rivalOf(lastMover) : undefined);
    return state;
  }

  moves(state: Uint8Array): number[] {
    const moves = [];
    const count = this.rules.gravity ? this.rules.columns : this.cells;
    for (let move = 0; move < count; move++) if (this.landing(state, move) >= 0) moves.push(move);
    return moves;
  }

  play(state: Uint8Array, move: number): void {
    const cell = this.landing(state, move);
    const stone = state[this.cells];
    state[cell] = stone;
    state[this.cells] = rivalOf(stone);
    this.conclude(state, this.completesLine(state, cell, stone) ? stone : undefined);
  }

  toMove(state: Uint8Array): Player {
    return state[this.cells] === FIRST ? "first" : "second";
  }

  result(state: Uint8Array): Player | "draw" | undefined {
    return RESULTS[state[this.cells + 1]];
  }

  symmetries(state: Uint8Array): Uint8Array[] {
    return this.maps.map((map) => {
      const image = new Uint8Array(state.length);
      image[this.cells] = state[this.cells];
      image[this.cells + 1] = state[this.cells + 1];
      for (let cell = 0; cell < this.cells; cell++) image[map[cell]] = state[cell];
      return image;
    });
  }

  formatMove(move: number): string {
    return this.rules.gravity ? String(move + this.firstColumn) : cellName(this.rules, move);
  }

  /**
   * Each line that only one side can still complete counts for that side, the more the fuller it is.
   * Under gravity, a line's last gap is worth most on the rows that fall to its owner in a zugzwang.
   */
  evaluate(state: Uint8Array): number {
    const { gravity, misere, rows, line } = this.rules;
    const { lineCells } = this;
    // That is the first player, but in some set-ups.
    const mover = state[this.cells];
    const onOddRows = (this.cells - this.count(state, EMPTY)) % 2 === 0 ? mover : rivalOf(mover);
    let forFirst = 0;
    for (let start = 0; start < lineCells.length; start += line) {
      let owners = 0;
      let total = 0;
      for (let at = start; at < start + line; at++) {
        owners |= state[lineCells[at]];
        total += state[lineCells[at]];
      }
      if (owners !== FIRST && owners !== SECOND) continue;
      const gaps = line - (owners === FIRST ? total : total >> 1);
      let gap = start;
      while (gaps === 1 && state[lineCells[gap]] !== EMPTY) gap++;
      const isOwnRow = gravity && gaps === 1 && (lineCells[gap] % rows) % 2 === (owners === onOddRows ? 0 : 1);
      const worth = (gaps < WORTH_BY_GAPS.length ? WORTH_BY_GAPS[gaps] : 1) * (isOwnRow ? 2 : 1);
      forFirst += owners === FIRST ? worth : -worth;
    }
    return (state[this.cells] === FIRST) === misere ? -forFirst : forFirst;
  }

  /** Moves that complete a line, then those that block one, then the central ones. */
  order(state: Uint8Array, moves: number[]): number[] {
    const sign = this.rules.misere ? -1 : 1;
    return moves
      .map((move) => ({ move, moveScore: sign * this.moveScoreOf(state, move) }))
      .sort((a, b) => b.moveScore - a.moveScore)
      .map(({ move }) => move);
  }

  draw(state: Uint8Array): string {
    const { gravity, columns, rows } = this.rules;
    const labels = Array.from({ length: columns }, (_, column) =>
      gravity ? String(column + this.firstColumn) : columnLetter(column),
    );
    const margin = (text: string): string => (gravity ? "" : text.padEnd(String(rows).length + 1));
    const gapAt = (column: number): string => (column > 0 && column % widthOf(this.rules) === 0 ? SLICE_GAP : "");
    const spaced = (cells: string[]): string =>
      cells.map((cell, column) => gapAt(column) + cell.padStart(labels[columns - 1].length)).join(" ");
    const picture = this.symbolRows(state).map((row, index) => margin(String(rows - index)) + spaced(row));
    return [...picture, margin("") + spaced(labels)].join("\n");
  }

  expectedNodes(state: Uint8Array): number {
    if (this.result(state) !== undefined) return 0;
    return expectedNodesOf(this.rules, this.count(state, EMPTY), this.moves(state).length);
  }

  symbolRows(state: Uint8Array): string[][] {
    const { columns, rows } = this.rules;
    return Array.from({ length: rows }, (_, fromTop) =>
      Array.from({ length: columns }, (_, column) => ".xo"[state[(column + 1) * rows - 1 - fromTop]]),
    );
  }

  /** The way back from a drawing, which counts its rows from the top. A state counts its cells up each column. */
  stonesDrawn(stoneAt: (row: number, column: number) => number): Uint8Array {
    const { rows } = this.rules;
    return new Uint8Array(this.cells).map((_, cell) => stoneAt(rows - 1 - (cell % rows), Math.floor(cell / rows)));
  }

  /** The cell on which a move's stone comes to rest, or -1 if there is no room. */
  landing(state: Uint8Array, move: number): number {
    const { gravity, rows } = this.rules;
    if (!gravity) return state[move] === EMPTY ? move : -1;
    for (let cell = move * rows; cell < (move + 1) * rows; cell++) {
      if (state[cell] === EMPTY) return cell;
    }
    return -1;
  }

  /** The cell that a legal move is about. */
  cellOf(state: Uint8Array, move: number): number {
    return this.landing(state, move);
  }

  count(state: State, content: number): number {
    let count = 0;
    for (let cell = 0; cell < this.cells; cell++) if (state[cell] === content) count++;
    return count;
  }

  /** Whether the other cells of some line through `cell` all hold `stone`. */
  completesLine(state: Uint8Array, cell: number, stone: number): boolean {
    return holdsRun(state, this.neighbours[cell], this.rules.line - 1, stone);
  }

  completedLines(state: Uint8Array): number[][] {
    const isWhole = (line: number[]): boolean =>
      line.every((cell) => state[cell] !== EMPTY && state[cell] === state[line[0]]);
    return withoutRepeats(this.lines.filter(isWhole));
  }

  hasLine(state: Uint8Array, stone: number): boolean {
    for (let cell = 0; cell < this.cells; cell++) {
      if (state[cell] === stone && holdsRun(state, this.onwards[cell], this.rules.line - 1, stone)) return true;
    }
    return false;
  }

  protected moveScoreOf(state: Uint8Array, move: number): number {
    const cell = this.landing(state, move);
    const mover = state[this.cells];
    let score = 0;
    for (const line of this.crossing[cell]) {
      let owners = 0;
      let gaps = -1;
      for (const other of line) {
        owners |= state[other];
        if (state[other] === EMPTY) gaps++;
      }
      if (owners === FIRST + SECOND) continue;
      if (gaps === 0) score += owners === mover ? 1e6 : 1e4;
      else score += (WORTH_BY_GAPS[gaps] ?? 1) * (owners === mover ? 2 : 1);
    }
    return score;
  }

  protected conclude(state: Uint8Array, lineOwner: number | undefined): void {
    if (lineOwner) state[this.cells + 1] = this.rules.misere ? rivalOf(lineOwner) : lineOwner;
    else if (!this.rules.popout && this.isFull(state)) state[this.cells + 1] = DRAWN;
  }

  protected isFull(state: Uint8Array): boolean {
    for (let cell = this.cells - 1; cell >= 0; cell--) if (state[cell] === EMPTY) return false;
    return true;
  }
}

/** Whether every move fills a cell, so that the game has a fixed length and a score. */
export function isScored(game: Game): game is LineGame {
  return game instanceof LineGame && !game.rules.popout;
}

/** The empty cells, from which a score is reckoned; 0 in a game that has no score. */
export function emptyCellsOf(game: Game, state: State): number {
  return isScored(game) ? game.count(state, EMPTY) : 0;
}
