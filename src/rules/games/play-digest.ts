// A module's source does not fix its rules: it may read another file, or the environment. So stored rules also
// hold a digest of some seeded games. Files depend on every step here, so none may change.

import CRC32 from "crc-32";
import { type Game, movesOf, stateAfter } from "./game.js";
import { identityOf } from "./identity.js";
import { Seeded } from "./seeded.js";

const POSITIONS = 5000;
/** A game with cycles may never end. */
const MAX_PLIES = 4000;

/** Eight hexadecimal digits that cover each position met, its moves and its result. */
export function playDigestOf(game: Game): string {
  const random = new Seeded(1);
  let state = game.start();
  let ply = 0;
  let digest = 0;
  for (let step = 0; step < POSITIONS; step++) {
    const result = game.result(state);
    const moves = result === undefined ? movesOf(game, state).toSorted((a, b) => a - b) : [];
    const margin = game.isForMargin && result !== undefined ? [game.margin?.(state)] : [];
    digest = CRC32.str([identityOf(game, state), game.toMove(state), result, moves, ...margin].join(" "), digest);
    const goesOn = result === undefined && ply < MAX_PLIES;
    [state, ply] = goesOn ? [stateAfter(game, state, random.pick(moves)), ply + 1] : [game.start(), 0];
  }
  return (digest >>> 0).toString(16).padStart(8, "0");
}
