import type { Request } from "../coordinator/coordinator.js";
import { Tally } from "../coordinator/search.js";
import { movesOf, moveText, passesTurn, type State, stateAfter } from "../games/game.js";
import { symmetricKeyOf } from "../games/identity.js";
import type { Position } from "../notation/position.js";
import type { Finding } from "../search/quick-solve.js";
import { isBestAmong, isSolved } from "../values/next-bound.js";
import { type Bounds, bestOf, boundsOfMove, exactly, finalValue, intersect, UNKNOWN } from "../values/value.js";
import type { Plan } from "./options.js";
import type { Outcome, Result } from "./result.js";
import type { Session } from "./session.js";
import { resultOf } from "./solve.js";
import { proveOrSuggest } from "./suggest.js";

/** A move's value for the player who makes it. `plies` counts the move itself. */
export interface MoveValue {
  move: string;
  outcome: Outcome;
  plies: number | null;
  score: number | null;
  /** Whether it is proven that no move is better. */
  best: boolean;
}

export interface Analysis extends Result {
  /** Every legal move, in board order. */
  moves: MoveValue[];
}

/** The bounds of each state. All are searched at once, so a hard one cannot use up the easy ones' time. */
function boundsOfAll(
  { game, coordinator }: Session,
  states: State[],
  request: Request,
  isBrief: boolean,
): Promise<Bounds[]> {
  const searches = new Map<string, Promise<Finding>>();
  const valueOnly = { ...request, valueOnly: true };
  const search = async (state: State): Promise<Bounds> => {
    const key = symmetricKeyOf(game, state);
    const finding =
      searches.get(key) ?? (isBrief ? coordinator.attempt(state, valueOnly) : coordinator.solve(state, valueOnly));
    searches.set(key, finding);
    return (await finding).bounds;
  };
  return Promise.all(states.map(search));
}

export async function analyzePosition(session: Session, position: Position, plan: Plan): Promise<Analysis> {
  const { game, state } = position;
  const tally = new Tally();
  const final = finalValue(game, state);
  if (final !== undefined) {
    return { ...resultOf(session, position, { bounds: exactly(final) }, plan, tally), moves: [] };
  }

  const moves = movesOf(game, state);
  const children = moves.map((move) => stateAfter(game, state, move));
  const unfinished = children.filter((child) => game.result(child) === undefined);
  const fromBook = unfinished.length > 0 && unfinished.every((child) => session.isInBook(child, plan.weak));
  let worths = moves.map(() => UNKNOWN);
  const answer = await proveOrSuggest(session, state, plan, tally, async (request, isBrief) => {
    const afters = await boundsOfAll(session, children, request, isBrief);
    worths = afters.map((after, index) =>
      intersect(worths[index], boundsOfMove(after, passesTurn(game, state, children[index]))),
    );
    const bounds = bestOf(worths);
    const surest = worths.findIndex(({ min }) => min === bounds.min);
    // Under a limit, a brief try that finds the best move must not leave the others unknown.
    const goesOn =
      isBrief &&
      (plan.milliseconds ?? plan.nodes) !== undefined &&
      !worths.every((worth) => isSolved(worth, plan.weak));
    return { bounds, move: !goesOn && (isSolved(bounds, plan.weak) || bounds.min > 0) ? moves[surest] : undefined };
  });
  const { bounds } = answer;
  return {
    ...resultOf(session, position, answer, plan, tally),
    fromBook,
    moves: worths.map((worth, index) => {
      const { outcome, plies, score } = session.valuation(state, worth, plan.weak);
      return {
        move: moveText(game, state, moves[index]),
        outcome,
        plies,
        score,
        best: isBestAmong(worth, bounds, plan.weak),
      };
    }),
  };
}
