// Kalah, a sowing game in which a move that ends in the mover's store earns another.
//
//   npx arbre solve --game ./examples/kalah.js --param pits=4 --param seeds=4 --margin
//
// The state is the first player's pits and store, then the second player's, then whose turn it is.

/** @type {(parameters: import("arbre").GameParameters) => import("arbre").Game<Uint8Array>} */
export default function kalah({ margin: playsOn, params: { pits = 4, seeds = 3, ...others }, ...rules }) {
  if (Object.keys({ ...rules, ...others }).length > 0) throw new Error("Kalah's only parameters are pits and seeds");
  if (![pits, seeds].every((count) => Number.isInteger(count) && count > 0) || 2 * pits * seeds > 255)
    throw new Error("pits and seeds must be whole numbers above 0, with at most 255 seeds in all");
  const SIDE = pits + 1;
  const TURN = 2 * SIDE;
  const PITS = Array.from({ length: pits }, (_, pit) => pit);
  const storeOf = (side) => side * SIDE + pits;
  const seedsOf = (state, side) => PITS.reduce((total, pit) => total + state[side * SIDE + pit], 0);

  /** Drops the seeds of a pit one by one, past the opponent's store, and returns where the last fell. */
  function sow(state, pit, side) {
    let held = state[pit];
    let hole = pit;
    state[pit] = 0;
    while (held > 0) {
      hole = (hole + 1) % TURN;
      if (hole === storeOf(1 - side)) continue;
      state[hole]++;
      held--;
    }
    return hole;
  }

  /** In the end each side keeps the seeds in its own pits. */
  const margin = (state) => state[storeOf(0)] + seedsOf(state, 0) - state[storeOf(1)] - seedsOf(state, 1);

  return {
    name: `Kalah, ${pits} pits of ${seeds} seeds`,

    start: () => Uint8Array.from({ length: TURN + 1 }, (_, hole) => (hole < TURN && hole % SIDE < pits ? seeds : 0)),

    moves: (state) => PITS.filter((pit) => state[state[TURN] * SIDE + pit] > 0),

    play(state, move) {
      const side = state[TURN];
      const last = sow(state, side * SIDE + move, side);
      if (last === storeOf(side)) return;
      const opposite = 2 * pits - last;
      if (Math.floor(last / SIDE) === side && state[last] === 1 && state[opposite] > 0) {
        state[storeOf(side)] += state[opposite] + 1;
        state[last] = state[opposite] = 0;
      }
      state[TURN] = 1 - side;
    },

    toMove: (state) => (state[TURN] === 0 ? "first" : "second"),

    /** The game ends when a side is empty. Unless the margin counts, it also ends when a store has over half the seeds. */
    result(state) {
      const isDecided = !playsOn && Math.max(state[storeOf(0)], state[storeOf(1)]) > pits * seeds;
      if (!isDecided && seedsOf(state, 0) > 0 && seedsOf(state, 1) > 0) return undefined;
      return ["second", "draw", "first"][Math.sign(margin(state)) + 1];
    },

    margin,
    maxMargin: 2 * pits * seeds,

    evaluate: (state) => state[storeOf(state[TURN])] - state[storeOf(1 - state[TURN])],

    /** Moves that earn another go first, and then those nearest the store. */
    order(state, moves) {
      const earnsAnother = (pit) => Number(state[state[TURN] * SIDE + pit] === pits - pit);
      return moves.sort((a, b) => earnsAnother(b) - earnsAnother(a) || b - a);
    },

    formatMove: (move) => String(move + 1),

    draw(state) {
      const row = (holes) => holes.map((hole) => String(state[hole]).padStart(3)).join("");
      return [
        `   ${row(PITS.map((pit) => 2 * pits - pit))}`,
        `${row([storeOf(1)])}${"   ".repeat(pits)}${row([storeOf(0)])}`,
        `   ${row(PITS)}`,
      ].join("\n");
    },
  };
}
