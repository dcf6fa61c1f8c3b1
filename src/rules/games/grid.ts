// The geometry of line games. Cells are numbered up each column, from the bottom left.

export interface LineRules {
  readonly columns: number;
  readonly rows: number;
  /** How many stones in a row end the game. */
  readonly line: number;
  readonly gravity: boolean;
  readonly misere: boolean;
  readonly cylinder: boolean;
  readonly popout: boolean;
}

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

export function cellCount({ columns, rows }: LineRules): number {
  return columns * rows;
}

function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** Every line, as its cells. On a cylinder the same line may be listed more than once. */
export function linesOf(rules: LineRules): number[][] {
  const { columns, rows, line, cylinder } = rules;
  const lines = [];
  for (const start of range(cellCount(rules))) {
    for (const [right, up] of DIRECTIONS) {
      const cells = new Set<number>();
      for (let step = 0; step < line; step++) {
        const column = Math.floor(start / rows) + step * right;
        const row = (start % rows) + step * up;
        if (row < 0 || row >= rows || (column >= columns && !cylinder)) break;
        cells.add((column % columns) * rows + row);
      }
      if (cells.size === line) lines.push([...cells]);
    }
  }
  return lines;
}

/** For each cell, the lines that cross it. */
export function linesByCell(rules: LineRules): number[][][] {
  const crossing = range(cellCount(rules)).map((): number[][] => []);
  for (const line of linesOf(rules)) for (const cell of line) crossing[cell].push(line);
  return crossing;
}

/** The symmetries other than the identity, each as the cell to which every cell goes. */
export function symmetriesOf(rules: LineRules): number[][] {
  const { columns, rows, gravity, cylinder } = rules;
  const either = (allowed: boolean): boolean[] => (allowed ? [false, true] : [false]);
  const cells = range(cellCount(rules));
  const maps = new Map<string, number[]>();
  for (const turn of range(cylinder ? columns : 1)) {
    for (const mirror of either(true)) {
      for (const flip of either(!gravity)) {
        for (const transpose of either(!gravity && !cylinder && columns === rows)) {
          const map = cells.map((cell) => {
            const turned = (Math.floor(cell / rows) + turn) % columns;
            const column = mirror ? columns - 1 - turned : turned;
            const row = flip ? rows - 1 - (cell % rows) : cell % rows;
            return transpose ? row * rows + column : column * rows + row;
          });
          maps.set(map.join(), map);
        }
      }
    }
  }
  maps.delete(cells.join());
  return [...maps.values()];
}

export function columnLetter(column: number): string {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

export function cellName({ rows }: LineRules, cell: number): string {
  return `${columnLetter(Math.floor(cell / rows))}${(cell % rows) + 1}`;
}
