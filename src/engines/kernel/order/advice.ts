// A second opinion on large subtrees, from the same stones on a lower board. It only orders moves.

import { bestOf, Child, following, SETTLED } from "../child";
import { ADVICE_WORK, ADVISED } from "../constants";
import { showHost } from "../workspace";
import { nodesOf } from "./forecast";

/** Whether the position that the host was shown reaches `bound` there: 1 if so, -1 if not, and 0 if `nodes` do not tell. */
declare function askAdviser(bound: i32, nodes: f32): i32;

/** An answer may cost this many times the guess at the subtree itself. Most cost under a tenth. */
const PATIENCE: f32 = 4;
/** How sure advice is, in log-odds. */
const ODDS: f32 = 2.5;
/** In points of a move's score: for being in the adviser's own proof, which is probably a small one, and for failing there. */
const PROVEN: i32 = 700;
const REFUTED: i32 = 1 << 16;

export function deservesAdvice(node: Child): bool {
  return ADVISED && node.work >= <f32>ADVICE_WORK;
}

/** Corrects the position's odds by the advice, and gives that. */
export function adviceOn(position: Child, nodes: f32): i32 {
  showHost(position.mover, position.rival);
  const advice = askAdviser(position.bound, nodes);
  if (advice !== 0) position.logOdds = <f32>advice * max<f32>(ODDS, <f32>advice * position.logOdds);
  return advice;
}

/**
 * Brings to the front a move that gives a cut-off on the lower board, if there is one.
 * @noinline
 */
export function orderByAdvice(node: Child, first: Child, end: Child): void {
  const nodes = PATIENCE * nodesOf(node);
  if (adviceOn(node, nodes) <= 0) return;
  for (let child = first; child !== end; child = following(child)) {
    if (child.moveScore !== SETTLED && child.sign * adviceOn(child, 0) > 0) child.moveScore += PROVEN;
  }
  while (true) {
    const best = bestOf(first, end);
    if (best.moveScore < -REFUTED / 2 || best.sign * adviceOn(best, nodes) >= 0) return;
    best.moveScore -= REFUTED;
  }
}
