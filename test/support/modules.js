/** The source of a module in which players take one or two from a pile, with some members changed. */
export function takeAway(changes, { pile = 7, before = "" } = {}) {
  return `import { isMainThread } from "node:worker_threads";
    ${before}
    export default {
      start: () => Uint16Array.of(${pile}, 0),
      moves: (state) => [1, 2].filter((count) => count <= state[0]),
      play(state, count) { state[0] -= count; state[1] ^= 1; },
      toMove: (state) => (state[1] ? "second" : "first"),
      result: (state) => (state[0] > 0 ? undefined : state[1] ? "first" : "second"),
      ${changes}
    };`;
}
