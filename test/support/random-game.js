// A game with no sense to it: a seeded graph with extra turns, transpositions and margins.

const NODES = 400;

function scrambled(...numbers) {
  const mixed = numbers.reduce((hash, number) => Math.imul(hash ^ (hash >>> 13) ^ number, 0x9e3779b1) + 1, 7);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}

export default function randomGame({ params: { seed = 1, most = 9, hints = 0 } }) {
  const draw = (state, ...more) => scrambled(seed, state[0], ...more);
  const margin = (state) => (draw(state, 1) % (2 * most + 1)) - most;
  return {
    name: `random game ${seed}`,
    start: () => Uint16Array.of(0),
    moves: (state) => Array.from({ length: 1 + (draw(state, 2) % 5) }, (_, move) => move),
    play(state, move) {
      state[0] += 1 + (draw(state, 3, move) % 30);
    },
    toMove: (state) => (draw(state, 4) % 2 ? "first" : "second"),
    result: (state) => (state[0] < NODES ? undefined : ["second", "draw", "first"][Math.sign(margin(state)) + 1]),
    margin,
    maxMargin: most,
    ...(hints && { evaluate: (state) => draw(state, 5) % 100, order: (_state, moves) => moves.reverse() }),
  };
}
