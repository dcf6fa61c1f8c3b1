import type { Position } from "../../rules/notation/position.js";

/** A position, and the one after each of some moves from it. */
export function positionsAlong(start: Position, moves: readonly string[]): Position[] {
  const positions = [start];
  for (const [ply, move] of moves.entries()) positions.push(positions[ply].play(move));
  return positions;
}
