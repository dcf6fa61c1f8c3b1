// The reply that last refuted each move. The same local answer tends to work again, as Go programs have found.

import { firstIndex } from "../bitboards/board";
import { Child } from "../child";
import { GRAVITY } from "../constants";

/** What it adds to the static score. More would unsettle the order, so that fewer paths met in the table. */
const BONUS: i32 = 50;
/** A byte for each side and each bit, and for no move at all. */
export const REPLIES_BYTES: usize = 272;

let replies: usize = 0;

export function useReplies(address: usize): void {
  replies = address;
}

function slotOf(node: Child): usize {
  return replies + 2 * firstIndex(node.move) + (node.empties & 1);
}

export function noteReply(node: Child, child: Child): void {
  if (GRAVITY) store<u8>(slotOf(node), 1 + firstIndex(child.move));
}

export function replyBonus(node: Child, child: Child): i32 {
  return GRAVITY ? BONUS * i32(<i32>load<u8>(slotOf(node)) === 1 + firstIndex(child.move)) : 0;
}
