// Chains of forced moves: each move of the attacker's leaves one safe reply, and the last leaves none.
// A chain that is found is a win. Finding none proves nothing. docs/search.md has the proof.

import { and, Board, firstOf, isEmpty, none, or, without, withoutFirst, xor } from "../bitboards/board";
import { nearThreatsThrough, threatsAfter } from "../bitboards/crossings";
import { nonLosingMoves } from "../bitboards/moves";
import { admitNode, nodes } from "../budget";
import { Child } from "../child";
import { ALL_CELLS, GRAVITY, OPEN } from "../constants";
import { prepare } from "../expand";
import { winAfter } from "../scores";
import { storeVerdict } from "../table/table";
import { hasFailed, hashOf, noteFailure } from "./failures";
import { lastChain, noteChain } from "./hints";

/** Chains fail so often that they keep to a sixteenth of the failures' memory, which stays in the cache. */
const SHARE_BITS: u64 = 4;
/** How many moves that prepare no further threat a chain may make. Threat-space search allows more. */
export const IDLE_MOVES: i32 = 1;

/** Room on the stack for one position. As an argument it would be passed down every chain, and is seldom used. */
let spare: Child | null = null;

/**
 * The attacker's score by some chain, if that reaches `bound`; else OPEN.
 * @param candidates holds every move that could force a reply
 * @param idleMoves how many moves the chain may make that prepare no further threat
 * @noinline
 */
function scoreByChain(
  attacker: Board,
  defender: Board,
  attackerThreats: Board,
  defenderThreats: Board,
  candidates: Board,
  empties: i32,
  bound: i32,
  idleMoves: i32,
): i32 {
  if (winAfter(3, empties) < bound || !admitNode()) return OPEN;
  const filled = or(attacker, defender);
  const safe = and(nonLosingMoves(filled, attackerThreats, defenderThreats), candidates);
  let forcing = none();
  for (let moves = safe; !isEmpty(moves); moves = withoutFirst(moves)) {
    const move = firstOf(moves);
    const threats = threatsAfter(attackerThreats, or(attacker, move), move);
    const replies = nonLosingMoves(or(filled, move), defenderThreats, threats);
    if (isEmpty(replies)) {
      noteChain(move);
      return winAfter(3, empties);
    }
    if (isEmpty(withoutFirst(replies))) forcing = or(forcing, move);
  }
  if (isEmpty(forcing) || winAfter(5, empties) < bound) return OPEN;

  const hash = hashOf(attacker, defender, bound) >> SHARE_BITS;
  if (hasFailed(hash, idleMoves)) return OPEN;
  const nodesBefore = nodes;
  while (!isEmpty(forcing)) {
    const again = and(forcing, lastChain());
    const move = firstOf(select<Board>(forcing, again, isEmpty(again)));
    forcing = xor(forcing, move);
    const moved = or(attacker, move);
    const threats = threatsAfter(attackerThreats, moved, move);
    const reply = nonLosingMoves(or(filled, move), defenderThreats, threats);
    const replied = or(defender, reply);
    const prepared = GRAVITY ? ALL_CELLS : without(nearThreatsThrough(move, moved, replied), threats);
    const idleLeft = idleMoves - i32(isEmpty(or(prepared, and(move, defenderThreats))));
    if (idleLeft < 0) continue;
    const counterThreats = threatsAfter(defenderThreats, replied, reply);
    const next = or(candidates, prepared);
    const score = scoreByChain(moved, replied, threats, counterThreats, next, empties - 2, bound, idleLeft);
    if (score === OPEN) continue;
    noteChain(or(lastChain(), move));
    // The rest of the chain goes in the table if the search for a best move or a proof would not find it again.
    const isHardToFind = idleLeft > IDLE_MOVES;
    const rest = changetype<Child>(spare);
    if (isHardToFind && prepare(rest, moved, replied, threats, counterThreats, empties - 2, 1, bound) === OPEN)
      storeVerdict(rest, rest.sign * score, nodes - nodesBefore);
    return score;
  }
  noteFailure(hash, idleMoves);
  return OPEN;
}

/** In normal play, for a mover who must win to reach the bound: a verdict that reaches it, or OPEN. */
export function chainVerdict(node: Child, stackTop: Child, idleMoves: i32): i32 {
  spare = stackTop;
  const mover = node.mover;
  // Under gravity the moves are few, and one that uncovers an old threat forces a reply too.
  let candidates = GRAVITY ? ALL_CELLS : none();
  for (let stones = GRAVITY ? none() : mover; !isEmpty(stones); stones = withoutFirst(stones)) {
    candidates = or(candidates, nearThreatsThrough(stones, mover, node.rival));
  }
  return scoreByChain(
    mover,
    node.rival,
    node.moverThreats,
    node.rivalThreats,
    candidates,
    node.empties,
    node.bound,
    idleMoves,
  );
}
