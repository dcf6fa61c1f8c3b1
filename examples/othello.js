// Othello: a stone must enclose a run of the opponent's, which then change colour. Whoever has more in the end wins.
//
//   npx arbre solve --game ./examples/othello.js --size 4x4 --margin
//
// Cells that are empty at the end count for nobody. In tournaments they go to the winner: give --param empties=winner.
//
// The state is a byte per cell, row by row from the top, then the stone to be played next, then whether the game is over.

const STEPS = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [right, down])).filter(([x, y]) => x || y);
const PLAYERS = [undefined, "first", "second"];

/** @type {(parameters: import("arbre").GameParameters) => import("arbre").Game<Uint8Array>} */
export default function othello({ columns = 4, rows = 4, params: { empties = "nobody" } }) {
  if (columns % 2 || rows % 2) throw new Error("Othello needs an even number of columns and of rows");
  if (empties !== "nobody" && empties !== "winner") throw new Error("empties must be nobody or winner");
  const TURN = columns * rows;
  const OVER = TURN + 1;
  const cells = Array.from({ length: TURN }, (_, cell) => cell);

  /** The cells from one to the edge, in each direction that has room for a capture. */
  const rays = cells.map((cell) =>
    STEPS.map(([right, down]) => {
      const ray = [];
      let [x, y] = [(cell % columns) + right, Math.floor(cell / columns) + down];
      for (; x >= 0 && x < columns && y >= 0 && y < rows; x += right, y += down) ray.push(y * columns + x);
      return ray;
    }).filter((ray) => ray.length > 1),
  );

  /** How many stones a move would turn along a ray. */
  function enclosed(state, ray) {
    let length = 0;
    while (length < ray.length - 1 && state[ray[length]] === 3 - state[TURN]) length++;
    return state[ray[length]] === state[TURN] ? length : 0;
  }

  function isLegal(state, cell) {
    if (state[cell] === 0) for (const ray of rays[cell]) if (enclosed(state, ray) > 0) return true;
    return false;
  }

  /** A player with no move is passed over, and the game ends when neither has one. */
  function passTurn(state) {
    for (let turn = 0; turn < 2; turn++) {
      state[TURN] = 3 - state[TURN];
      if (cells.some((cell) => isLegal(state, cell))) return;
    }
    state[OVER] = 1;
  }

  function margin(state) {
    const lead = cells.reduce((total, cell) => total + [0, 1, -1][state[cell]], 0);
    return empties === "winner" ? lead + Math.sign(lead) * cells.filter((cell) => state[cell] === 0).length : lead;
  }

  return {
    name: `Othello, ${columns}x${rows}, empty cells count for ${empties === "winner" ? "the winner" : "nobody"}`,

    start() {
      const state = new Uint8Array(TURN + 2);
      const corner = (rows / 2 - 1) * columns + columns / 2 - 1;
      state[corner] = state[corner + columns + 1] = 2;
      state[corner + 1] = state[corner + columns] = state[TURN] = 1;
      state[OVER] = Number(!cells.some((cell) => isLegal(state, cell)));
      return state;
    },

    moves: (state) => cells.filter((cell) => isLegal(state, cell)),

    play(state, move) {
      for (const ray of rays[move]) {
        for (let step = enclosed(state, ray) - 1; step >= 0; step--) state[ray[step]] = state[TURN];
      }
      state[move] = state[TURN];
      passTurn(state);
    },

    toMove: (state) => PLAYERS[state[TURN]],
    result: (state) => (state[OVER] ? ["second", "draw", "first"][Math.sign(margin(state)) + 1] : undefined),

    margin,
    maxMargin: TURN,

    /** A corner can never be turned. */
    evaluate: (state) =>
      [0, columns - 1, TURN - columns, TURN - 1].reduce(
        (lead, corner) => lead + (state[corner] && (state[corner] === state[TURN] ? 1 : -1)),
        0,
      ),

    formatMove: (cell) => String.fromCharCode(97 + (cell % columns)) + (Math.floor(cell / columns) + 1),

    draw(state) {
      const row = (y) => [...state.subarray(y * columns, (y + 1) * columns)].map((stone) => ".xo"[stone]).join(" ");
      const turn = state[OVER] ? [] : [`${".xo"[state[TURN]]} to move`];
      return [...Array.from({ length: rows }, (_, y) => row(y)), ...turn].join("\n");
    },

    /** Rows of x, o and dots, on lines of their own or with slashes between. Then "x to move" or "o to move", if either can. */
    parse(text) {
      const [, board, mover] =
        /^([.xo\n/]+?)[\n/]*(?:([xo])tomove)?$/.exec(text.toLowerCase().replace(/[ \t]/g, "")) ?? [];
      const lines = board?.split(/[\n/]+/);
      if (lines?.length !== rows || lines.some((line) => line.length !== columns)) return;
      const state = Uint8Array.of(...[...lines.join("")].map((mark) => ".xo".indexOf(mark)), mover === "o" ? 1 : 2, 0);
      passTurn(state);
      return mover || state[OVER] ? state : undefined;
    },
  };
}
