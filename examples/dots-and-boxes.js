// Dots and Boxes: whoever draws the fourth side of a box scores it, and moves again. The size counts boxes.
//
//   npx arbre solve --game ./examples/dots-and-boxes.js --size 2x3 --margin
//
// The state is a number per edge, then the first player's lead, then whose turn it is. Who owns which box does not matter.

/** @type {(parameters: import("arbre").GameParameters) => import("arbre").Game<Int16Array>} */
export default function dotsAndBoxes({ columns = 2, rows = 2 }) {
  if (columns * rows > 100) throw new Error("this module has room for 100 boxes");
  // Dots lie at even coordinates and boxes at odd ones, so an edge has one of each.
  const range = (length) => Array.from({ length }, (_, index) => index);
  const places = range(2 * rows + 1).flatMap((y) => range(2 * columns + 1).map((x) => [x, y]));
  const edges = places.filter(([x, y]) => (x + y) % 2 === 1);
  const edgeAt = (x, y) => edges.findIndex((edge) => edge[0] === x && edge[1] === y);
  const boxes = places
    .filter(([x, y]) => x % 2 === 1 && y % 2 === 1)
    .map(([x, y]) => [edgeAt(x - 1, y), edgeAt(x + 1, y), edgeAt(x, y - 1), edgeAt(x, y + 1)]);
  const moves = range(edges.length);
  const boxesBeside = moves.map((edge) => boxes.filter((sides) => sides.includes(edge)));
  const LEAD = edges.length;
  const TURN = LEAD + 1;
  const sidesDrawn = (state, sides) => state[sides[0]] + state[sides[1]] + state[sides[2]] + state[sides[3]];
  const dotName = (x, y) => String.fromCharCode(97 + x) + (y + 1);

  return {
    name: `Dots and Boxes, ${columns}x${rows} boxes`,
    start: () => new Int16Array(TURN + 1),
    moves: (state) => moves.filter((edge) => state[edge] === 0),

    play(state, edge) {
      state[edge] = 1;
      const scored = boxesBeside[edge].filter((sides) => sidesDrawn(state, sides) === 4).length;
      state[LEAD] += state[TURN] === 0 ? scored : -scored;
      if (scored === 0) state[TURN] = 1 - state[TURN];
    },

    toMove: (state) => (state[TURN] === 0 ? "first" : "second"),

    result: (state) =>
      moves.every((edge) => state[edge] === 1) ? ["second", "draw", "first"][Math.sign(state[LEAD]) + 1] : undefined,

    margin: (state) => state[LEAD],
    maxMargin: boxes.length,

    /** The lead, and the boxes that are there for the taking. */
    evaluate: (state) =>
      (state[TURN] === 0 ? state[LEAD] : -state[LEAD]) + boxes.filter((sides) => sidesDrawn(state, sides) === 3).length,

    /** An edge is named by its two dots, as in a1b1. */
    formatMove(edge) {
      const [x, y] = edges[edge];
      return dotName(x >> 1, y >> 1) + dotName((x + 1) >> 1, (y + 1) >> 1);
    },

    draw(state) {
      const mark = (x, y) => (state[edgeAt(x, y)] ? ["|", "---"][x % 2] : [y % 2 ? " " : "+", "   "][x % 2]);
      const lines = range(2 * rows + 1).map((y) => range(2 * columns + 1).reduce((line, x) => line + mark(x, y), ""));
      return [...lines, `first player's lead: ${state[LEAD]}`].join("\n");
    },
  };
}
