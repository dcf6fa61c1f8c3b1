// Where the computer's moves and the hints of a match come from.

import type { CheckedProof, ChooseMoveOptions, Solver } from "../../index.js";
import { counted, moveWords } from "../views/words.js";
import type { Adviser } from "./match.js";

export function searchAdviser(solver: Solver, options: ChooseMoveOptions): Adviser {
  return async (position) => {
    const { move, result } = await solver.chooseMove(position, options);
    if (!result) return { move };
    if (result.bestMove === null)
      return { move, why: `unproven: looked ${counted(result.depth ?? 0, "ply", "plies")} ahead` };
    return { move, why: `${moveWords(result)}${result.fromBook ? ", from the book" : ""}` };
  };
}

export function proofAdviser(proof: CheckedProof): Adviser {
  return async (_position, moves) => {
    const { move, plies } = proof.moveAfter(moves);
    return { move, why: `${plies === null ? "does not lose" : `wins within ${plies}`}, by the proof` };
  };
}
