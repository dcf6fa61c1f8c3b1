// What has just worked in a search for a forced win. It often works again after another move of the opponent's.

import { Board, firstIndex } from "../bitboards/board";
import { Child } from "../child";

/** The last chain comes first in memory. From this offset there is a killer move for each number of empty cells. */
const KILLERS: usize = 16;

let hints: usize = 0;

export function useHints(address: usize): void {
  hints = address;
}

/** The attacker's moves in the last chain that won. */
export function lastChain(): Board {
  return load<Board>(hints);
}

export function noteChain(moves: Board): void {
  store<Board>(hints, moves);
}

/** Whether the move to `child` is the one that last served the mover at this ply. */
export function isKiller(node: Child, child: Child): bool {
  return <i32>load<u8>(hints + node.empties, KILLERS) === firstIndex(child.move);
}

export function noteKiller(node: Child, child: Child): void {
  store<u8>(hints + node.empties, firstIndex(child.move), KILLERS);
}
