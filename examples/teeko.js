// Teeko: each side drops four stones, and then slides one a step in any direction. A line of four or a square wins.
//
//   npx arbre solve --game ./examples/teeko.js --size 4x4
//
// Play can go on for ever. The state is a bit set of each side's stones, and then whose turn it is.

const STONES = 4;
const TURN = 2;
const PLAYERS = ["first", "second"];
const STEPS = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [right, down])).filter(([x, y]) => x || y);

function cellsOf(set) {
  const cells = [];
  for (let rest = set; rest !== 0; rest &= rest - 1) cells.push(31 - Math.clz32(rest & -rest));
  return cells;
}

/** @type {(parameters: import("arbre").GameParameters) => import("arbre").Game<Int32Array>} */
export default function teeko({ columns = 5, rows = 5 }) {
  const CELLS = columns * rows;
  if (CELLS <= 2 * STONES || CELLS > 30) throw new Error("this Teeko needs a board of 9 to 30 cells");
  /** A drop is its cell, and a slide counts on from there. A side that is hemmed in passes. */
  const PASS = CELLS * (CELLS + 1);
  const places = Array.from({ length: CELLS }, (_, cell) => [cell % columns, Math.floor(cell / columns)]);
  const bitAt = (x, y) => (x >= 0 && x < columns && y >= 0 && y < rows ? 1 << (y * columns + x) : 0);
  const setOf = (x, y, offsets) => offsets.reduce((set, [right, down]) => set | bitAt(x + right, y + down), 0);
  const nameOf = (cell) => String.fromCharCode(97 + places[cell][0]) + (places[cell][1] + 1);

  const neighbours = places.map(([x, y]) => setOf(x, y, STEPS));
  const square = [0, 1].flatMap((right) => [0, 1].map((down) => [right, down]));
  const shapes = [square, ...STEPS.map(([right, down]) => [0, 1, 2, 3].map((step) => [step * right, step * down]))];
  const wins = new Set(
    places
      .flatMap(([x, y]) => shapes.map((shape) => setOf(x, y, shape)))
      .filter((set) => cellsOf(set).length === STONES),
  );

  /** For each flip, and on a square board each turn: where every cell goes. */
  const flips = [(x, y) => [x, y], (x, y) => [columns - 1 - x, y], (x, y) => [x, rows - 1 - y]];
  flips.push((x, y) => flips[1](...flips[2](x, y)));
  const turns = columns === rows ? flips.map((flip) => (x, y) => flip(y, x)) : [];
  const maps = [...flips.slice(1), ...turns].map((map) => places.map(([x, y]) => bitAt(...map(x, y))));
  const images = maps.map(() => new Int32Array(3));

  function mapped(set, map) {
    let image = 0;
    for (let rest = set; rest !== 0; rest &= rest - 1) image |= map[31 - Math.clz32(rest & -rest)];
    return image;
  }

  return {
    name: `Teeko, ${columns}x${rows}`,
    cycles: true,
    start: () => new Int32Array(3),

    moves(state) {
      const [own, empty] = [cellsOf(state[state[TURN]]), ((1 << CELLS) - 1) & ~(state[0] | state[1])];
      if (own.length < STONES) return cellsOf(empty);
      const slides = [];
      for (const from of own) for (const to of cellsOf(neighbours[from] & empty)) slides.push((from + 1) * CELLS + to);
      return slides.length > 0 ? slides : [PASS];
    },

    play(state, move) {
      const lifted = move >= CELLS ? 1 << (Math.floor(move / CELLS) - 1) : 0;
      if (move !== PASS) state[state[TURN]] ^= lifted | (1 << (move % CELLS));
      state[TURN] ^= 1;
    },

    toMove: (state) => PLAYERS[state[TURN]],
    result: (state) => (wins.has(state[1 - state[TURN]]) ? PLAYERS[1 - state[TURN]] : undefined),

    /** The same arrays are filled at each call, which arbre allows. */
    symmetries(state) {
      for (let index = 0; index < maps.length; index++) {
        images[index][0] = mapped(state[0], maps[index]);
        images[index][1] = mapped(state[1], maps[index]);
        images[index][TURN] = state[TURN];
      }
      return images;
    },

    formatMove(move) {
      if (move === PASS) return "pass";
      return move < CELLS ? nameOf(move) : `${nameOf(Math.floor(move / CELLS) - 1)}-${nameOf(move % CELLS)}`;
    },

    draw(state) {
      const markAt = (x, y) => (state[0] & bitAt(x, y) ? "x" : state[1] & bitAt(x, y) ? "o" : ".");
      const row = (y) => Array.from({ length: columns }, (_, x) => markAt(x, y)).join(" ");
      return Array.from({ length: rows }, (_, y) => row(y)).join("\n");
    },
  };
}
