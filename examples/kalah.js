// Kalah, a sowing game in which a move that ends in the mover's store earns another.
//
//   npx arbre solve --game ./examples/kalah.js
//
// The state is the first player's pits and store, then the second player's, then whose turn it is.

const PITS = 4;
const SEEDS = 3;
const SIDE = PITS + 1;
const TURN = 2 * SIDE;

const pitsOf = (state, side) => state.subarray(side * SIDE, side * SIDE + PITS);
const storeOf = (side) => side * SIDE + PITS;
const seedsOf = (state, side) => pitsOf(state, side).reduce((total, seeds) => total + seeds, 0);

/** Drops the seeds of a pit one by one, past the opponent's store, and returns where the last fell. */
function sow(state, pit, side) {
  let seeds = state[pit];
  let hole = pit;
  state[pit] = 0;
  while (seeds > 0) {
    hole = (hole + 1) % TURN;
    if (hole === storeOf(1 - side)) continue;
    state[hole]++;
    seeds--;
  }
  return hole;
}

/** @type {import("arbre").Game<Uint8Array>} */
export default {
  name: `Kalah, ${PITS} pits of ${SEEDS} seeds`,

  start: () => Uint8Array.from({ length: TURN + 1 }, (_, hole) => (hole < TURN && hole % SIDE < PITS ? SEEDS : 0)),

  moves: (state) => [...pitsOf(state, state[TURN]).keys()].filter((pit) => state[state[TURN] * SIDE + pit] > 0),

  play(state, move) {
    const side = state[TURN];
    const last = sow(state, side * SIDE + move, side);
    if (last === storeOf(side)) return;
    const opposite = 2 * PITS - last;
    if (Math.floor(last / SIDE) === side && state[last] === 1 && state[opposite] > 0) {
      state[storeOf(side)] += state[opposite] + 1;
      state[last] = state[opposite] = 0;
    }
    state[TURN] = 1 - side;
  },

  toMove: (state) => (state[TURN] === 0 ? "first" : "second"),

  /** The game ends when a store has over half the seeds, or when a side is empty and each keeps its own. */
  result(state) {
    const isSideEmpty = seedsOf(state, 0) === 0 || seedsOf(state, 1) === 0;
    const [first, second] = [0, 1].map((side) => state[storeOf(side)] + (isSideEmpty ? seedsOf(state, side) : 0));
    if (first > PITS * SEEDS) return "first";
    if (second > PITS * SEEDS) return "second";
    return isSideEmpty ? "draw" : undefined;
  },

  evaluate: (state) => state[storeOf(state[TURN])] - state[storeOf(1 - state[TURN])],

  /** Moves that earn another go first, and then those nearest the store. */
  order(state, moves) {
    const earnsAnother = (pit) => Number(state[state[TURN] * SIDE + pit] === PITS - pit);
    return moves.sort((a, b) => earnsAnother(b) - earnsAnother(a) || b - a);
  },

  formatMove: (move) => String(move + 1),

  draw(state) {
    const row = (seeds) => [...seeds].map((count) => String(count).padStart(3)).join("");
    return [
      `   ${row(pitsOf(state, 1).toReversed())}`,
      `${row([state[storeOf(1)]])}${"   ".repeat(PITS)}${row([state[storeOf(0)]])}`,
      `   ${row(pitsOf(state, 0))}`,
    ].join("\n");
  },
};
