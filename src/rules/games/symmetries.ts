// The ways to map a board onto itself that keep its lines and its moves.

import { cellAt, cellCount, type LineRules, type Point, pointOf, range, sidesOf } from "./grid.js";

type Motion = (point: Point) => Point;

const UP = 1;
const AXIS_ORDERS = ["012", "102", "210", "021", "120", "201"].map((order) => [...order].map(Number));
const STILL: Motion = (point) => point;

function alongAxis(axis: number, move: (place: number) => number): Motion {
  return (point) => point.with(axis, move(point[axis]));
}

/**
 * In a cube whose lines run from side to side, each coordinate along a line is fixed, rises or falls. So lines stay
 * lines if the layers of all three axes are reordered alike, and opposite layers stay opposite. Qubic owes three
 * quarters of its symmetries to this.
 */
function reorderingsOf({ gravity, line }: LineRules, sides: Point): Motion[][] {
  if (gravity || line < 4 || sides.some((side) => side !== line)) return [];
  const swapping = (a: number, b: number): Motion => {
    const layers = range(line)
      .with(a, b)
      .with(b, a)
      .with(line - 1 - a, line - 1 - b)
      .with(line - 1 - b, line - 1 - a);
    return (point) => point.map((place) => layers[place]);
  };
  return [
    [STILL, swapping(0, 1)],
    [STILL, swapping(1, line - 2)],
  ];
}

/** Sets of motions. A symmetry is one from each set in turn. */
function choicesOf(rules: LineRules): Motion[][] {
  const { gravity, cylinder, slices } = rules;
  const sides = sidesOf(rules);
  const turns = range(cylinder ? sides[0] : 1).map((turn) => alongAxis(0, (x) => (x + turn) % sides[0]));
  const axes = range(slices ? 3 : 2).filter((axis) => !gravity || axis !== UP);
  const mirrors = axes.map((axis) => [STILL, alongAxis(axis, (place) => sides[axis] - 1 - place)]);
  const mayMove = (from: number, to: number): boolean => !cylinder && axes.includes(from) && sides[from] === sides[to];
  const exchanges = AXIS_ORDERS.filter((order) => order.every((from, to) => from === to || mayMove(from, to))).map(
    (order) => (point: Point) => order.map((axis) => point[axis]),
  );
  return [turns, ...mirrors, exchanges, ...reorderingsOf(rules, sides)];
}

/** The symmetries other than the identity, each as the cell to which every cell goes. */
export function symmetriesOf(rules: LineRules): number[][] {
  const sides = sidesOf(rules);
  const cells = range(cellCount(rules));
  let maps = [cells];
  for (const motions of choicesOf(rules)) {
    const moves = motions.map((motion) => cells.map((cell) => cellAt(sides, motion(pointOf(sides, cell)))));
    maps = maps.flatMap((map) => moves.map((move) => map.map((cell) => move[cell])));
  }
  return [...new Map(maps.map((map) => [map.join(), map])).values()].slice(1);
}
