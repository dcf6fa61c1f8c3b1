// Where a thread's kernel and its host leave things for each other.
//
//   | the host's position | a position shown to the host | each move's score, odds and work | the stack of children |
//
// A position is the mover's stones and then the rival's, 16 bytes each. A move has 12 bytes, by its bit.

import { Board, firstIndex } from "./bitboards/board";

const SHOWN: usize = 32;
const MOVE_SCORES: usize = 64;
export const STACK: usize = MOVE_SCORES + 12 * 128;

export let workspace: usize = 0;

export function useWorkspace(address: usize): void {
  workspace = address;
}

export function reportScore(move: Board, score: i32): void {
  store<i32>(workspace + MOVE_SCORES + 12 * firstIndex(move), score);
}

/** The log-odds that a move gives a cut-off, and the logarithm of the nodes below it. */
export function reportForecast(move: Board, logOdds: f32, work: f32): void {
  store<f32>(workspace + MOVE_SCORES + 12 * firstIndex(move), logOdds, 4);
  store<f32>(workspace + MOVE_SCORES + 12 * firstIndex(move), work, 8);
}

export function showHost(mover: Board, rival: Board): void {
  store<Board>(workspace + SHOWN, mover);
  store<Board>(workspace + SHOWN, rival, 16);
}
