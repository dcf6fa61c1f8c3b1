// What has just worked in a search for a forced win. It often works again after another move of the opponent's.

import { Board, firstIndex } from "../bitboards/board";
import { Child } from "../child";

/** The address of a Board, and after 16 bytes of a move for each number of empty cells. */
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
  return <i32>load<u8>(hints + node.empties, 16) === firstIndex(child.move);
}

export function noteKiller(node: Child, child: Child): void {
  store<u8>(hints + node.empties, firstIndex(child.move), 16);
}
