import { type LineGame, rivalOf } from "./line-game.js";

/** The first move that completes a line, or else the first that blocks one. Misère and PopOut have no such moves. */
export function obviousMove(game: LineGame, state: Uint8Array): number | undefined {
  const { misere, popout, gravity, columns } = game.rules;
  if (misere || popout) return undefined;
  const mover = state[game.cells];
  let block: number | undefined;
  for (let move = 0; move < (gravity ? columns : game.cells); move++) {
    const cell = game.landing(state, move);
    if (cell < 0) continue;
    if (game.completesLine(state, cell, mover)) return move;
    if (block === undefined && game.completesLine(state, cell, rivalOf(mover))) block = move;
  }
  return block;
}
