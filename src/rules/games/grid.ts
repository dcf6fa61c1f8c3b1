// The geometry of line games. Cells are numbered up each column, from the bottom left.
// A solid board is several slices, one behind another. Its columns are numbered on from each slice to the next.

export interface Size {
  /** Those of all the slices together. */
  readonly columns: number;
  readonly rows: number;
  /** Two or more. A flat board does not have this. */
  readonly slices?: number;
}

export interface LineRules extends Size {
  /** How many stones in a row end the game. */
  readonly line: number;
  readonly gravity: boolean;
  readonly misere: boolean;
  readonly cylinder: boolean;
  readonly popout: boolean;
}

/** A cell, or a step from one to the next: to the right, up, and to the slice behind. */
export type Point = readonly number[];

const DIRECTIONS: Point[] = [
  [0, 1, 0],
  [1, 0, 0],
  [1, 1, 0],
  [1, -1, 0],
  ...[-1, 0, 1].flatMap((right) => [-1, 0, 1].map((up) => [right, up, 1])),
];

export function cellCount({ columns, rows }: Size): number {
  return columns * rows;
}

/** The columns of one slice. */
export function widthOf({ columns, slices = 1 }: Size): number {
  return columns / slices;
}

export function formatSize(size: Size): string {
  return `${widthOf(size)}x${size.rows}${size.slices ? `x${size.slices}` : ""}`;
}

export function sizeFrom(width: number, rows: number, slices = 1): Size {
  return slices === 1 ? { columns: width, rows } : { columns: width * slices, rows, slices };
}

export function sidesOf(size: Size): Point {
  return [widthOf(size), size.rows, size.slices ?? 1];
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function pointOf([width, rows]: Point, cell: number): Point {
  const column = Math.floor(cell / rows);
  return [column % width, cell % rows, Math.floor(column / width)];
}

export function cellAt([width, rows]: Point, [x, y, z]: Point): number {
  return (z * width + x) * rows + y;
}

function lineFrom(rules: LineRules, sides: Point, start: number, [right, up, back]: Point): number[] | undefined {
  const [x, y, z] = pointOf(sides, start);
  const cells = new Set<number>();
  for (let step = 0; step < rules.line; step++) {
    const across = rules.cylinder ? (x + step * right) % sides[0] : x + step * right;
    const point = [across, y + step * up, z + step * back];
    if (point.some((place, axis) => place < 0 || place >= sides[axis])) return undefined;
    cells.add(cellAt(sides, point));
  }
  return cells.size === rules.line ? [...cells] : undefined;
}

function directionsIn({ slices }: Size): Point[] {
  return slices ? DIRECTIONS : DIRECTIONS.slice(0, 4);
}

/** Making a kernel asks for the lines many times, which an endgame would notice. */
const knownLines = new WeakMap<LineRules, readonly number[][]>();

/** Every line, as its cells. On a cylinder the same line may be listed more than once. */
export function linesOf(rules: LineRules): readonly number[][] {
  const sides = sidesOf(rules);
  const linesFrom = (start: number): number[][] =>
    directionsIn(rules)
      .map((direction) => lineFrom(rules, sides, start, direction))
      .filter((line) => line !== undefined);
  const lines = knownLines.get(rules) ?? range(cellCount(rules)).flatMap(linesFrom);
  knownLines.set(rules, lines);
  return lines;
}

/** On a narrow cylinder, the same cells can make a line from several starts. */
export function distinctLines(rules: LineRules): readonly number[][] {
  const lines = linesOf(rules);
  return rules.cylinder ? withoutRepeats(lines) : lines;
}

export function withoutRepeats(lines: readonly number[][]): number[][] {
  return [...new Map(lines.map((line) => [line.toSorted().join(), line])).values()];
}

/** A way that lines run: a step goes on by so many columns and rows. */
interface Direction {
  readonly columns: number;
  readonly rows: number;
  /** The first cell of each line. */
  readonly starts: number[];
}

/** The directions in which a line fits, with the upright one first. */
export function directionsOf(rules: LineRules): Direction[] {
  const sides = sidesOf(rules);
  const directions = directionsIn(rules).map((direction) => ({
    columns: direction[0] + sides[0] * direction[2],
    rows: direction[1],
    starts: range(cellCount(rules)).filter((start) => lineFrom(rules, sides, start, direction)),
  }));
  return directions.filter(({ starts }) => starts.length > 0);
}

/** For each cell, the lines that cross it. */
export function linesByCell(rules: LineRules): number[][][] {
  const crossing = range(cellCount(rules)).map((): number[][] => []);
  for (const line of linesOf(rules)) for (const cell of line) crossing[cell].push(line);
  return crossing;
}

export function columnLetter(column: number): string {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

export function cellName({ rows }: LineRules, cell: number): string {
  return `${columnLetter(Math.floor(cell / rows))}${(cell % rows) + 1}`;
}

/** The name of the cell that has this place, counted from 0 at the top left and along the rows. */
export function nameOfPlace({ columns, rows }: LineRules, place: number): string {
  return place < 0 ? "a0" : `${columnLetter(place % columns)}${Math.max(0, rows - Math.floor(place / columns))}`;
}
