// A checked kernel shows its host each position that a rule settles, so that an audit can solve it without the rules.

import { Board } from "./bitboards/board";
import { Child } from "./child";
import { CHECKED, OPEN } from "./constants";
import { showHost } from "./workspace";

/** engines/audit.ts has their names, in this order. */
export enum Rule {
  NoLineLeft,
  WinInThree,
  Pairing,
  Traps,
  ShiftedColumn,
  RefutedLines,
  OneClaimedColumn,
  MiserePairing,
  MisereLength,
  Avoidance,
  IdleMoves,
  DominatedMoves,
  BreakersGame,
  Chain,
  Table,
  Reason,
}

/** The position that the host was shown has this verdict on this bound, by this rule. */
declare function reportCutOff(rule: Rule, empties: i32, bound: i32, verdict: i32): void;

const NONE: i32 = -1;
let cited: i32 = NONE;

/** Names the rule behind a verdict, for the next report. */
export function by(rule: Rule, verdict: i32): i32 {
  if (CHECKED && verdict !== OPEN) cited = rule;
  return verdict;
}

/** @noinline */
export function reportCited(mover: Board, rival: Board, empties: i32, bound: i32, verdict: i32): void {
  if (cited === NONE) return;
  showHost(mover, rival);
  reportCutOff(cited, empties, bound, verdict);
  cited = NONE;
}

/** Reports a verdict on a position that has a place on the stack, and gives it back. */
export function reported(rule: Rule, node: Child, verdict: i32): i32 {
  if (CHECKED) reportCited(node.mover, node.rival, node.empties, node.bound, by(rule, verdict));
  return verdict;
}
