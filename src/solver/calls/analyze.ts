import { Budget } from "../../engines/budget.js";
import { isOutcomeKnown, isSolved } from "../../engines/next-bound.js";
import { DECISIVE } from "../../engines/suggestions/estimator.js";
import { deepen, type Suggestion } from "../../engines/suggestions/suggestion.js";
import type { Goal } from "../../parallel/coordinator/coordinator.js";
import { Search } from "../../parallel/coordinator/search.js";
import { type Game, movesOf, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import { formatMoves } from "../../rules/notation/notation.js";
import type { Position } from "../../rules/notation/position.js";
import {
  type Bounds,
  bestOf,
  boundsOfMove,
  exactly,
  finalValue,
  intersect,
  UNKNOWN,
} from "../../rules/values/value.js";
import { outlookOf } from "../session/outlook.js";
import { moveValueOf } from "../session/progress.js";
import type { Analysis, MoveValue, Progress } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { resultOf } from "./solve.js";
import { type Conclusion, proveOrSuggest } from "./suggest.js";

/** The estimate of a move that looks decisive, but is not proven to be. */
const NEARLY = 0.99;

/** Bounds each state, and tells of each gain. All are searched at once, so a hard one cannot use up the easy ones' time. */
function boundAll(
  { game, coordinator }: Session,
  states: State[],
  goal: Goal,
  search: Search,
  isBrief: boolean,
  onBounds: (index: number, bounds: Bounds) => void,
): Promise<unknown> {
  const keys = states.map((state) => symmetricKeyOf(game, state));
  const searches = [...new Set(keys)].map(async (key) => {
    const tell = (bounds: Bounds): void => {
      for (const [index, other] of keys.entries()) if (other === key) onBounds(index, bounds);
    };
    const own = { ...goal, isBrief, valueOnly: true, onBounds: tell };
    tell((await coordinator.solve(states[keys.indexOf(key)], own, search)).bounds);
  });
  return Promise.all(searches);
}

/** A number from -1 to 1 for each move. It keeps within what is proven. */
function estimatesOf(game: Game, state: State, moves: number[], worths: Bounds[], suggestion?: Suggestion): number[] {
  const values = suggestion?.values ?? deepen(game, { state, depth: 1, ranksAll: true }, moves, new Budget()).values;
  const sizes = [...(values?.values() ?? [])].map(Math.abs).filter((size) => size < DECISIVE);
  // A game's evaluation has a scale of its own.
  const scale = 2 * Math.max(1, ...sizes);
  return worths.map((worth, index) => {
    if (isOutcomeKnown(worth)) return Math.sign(worth.min);
    const least = worth.min < 0 ? -NEARLY : 0;
    const most = worth.max > 0 ? NEARLY : 0;
    const guess = Math.max(least, Math.min(most, (values?.get(moves[index]) ?? 0) / scale));
    return Math.round(1000 * guess) / 1000 + 0;
  });
}

export async function analyzePosition(session: Session, position: Position, settings: Settings): Promise<Analysis> {
  const { game, state } = position;
  const { goal, weak } = settings;
  const search = new Search(state, settings.token);
  const final = finalValue(game, state);
  if (final !== undefined)
    return { ...resultOf(session, position, { bounds: exactly(final) }, weak, search), moves: [], bestMoves: [] };

  const moves = movesOf(game, state);
  const children = moves.map((move) => stateAfter(game, state, move));
  const unfinished = children.filter((child) => game.result(child) === undefined);
  const fromBook = unfinished.length > 0 && unfinished.every((child) => session.isInBook(child, weak));
  if (!fromBook) await search.excluding(session.pool.whenReady());
  const worths = moves.map(() => UNKNOWN);
  const valuesOf = (whole: Bounds): MoveValue[] =>
    worths.map((worth, index) => moveValueOf(game, state, moves[index], worth, whole, weak));
  const withMoves = (progress: Progress): Progress => {
    const outlooks = children.map((child) => outlookOf(search, child));
    const at = outlooks.findIndex((outlook, index) => outlook && !isSolved(worths[index], weak));
    return {
      ...progress,
      line: at < 0 ? [] : formatMoves(game, state, [moves[at], ...(outlooks[at]?.line ?? [])]),
      moves: valuesOf(bestOf(worths)).map((value, index) => ({ ...value, nodes: outlooks[index]?.nodes ?? 0 })),
    };
  };
  const onProgress = settings.onProgress && ((progress: Progress) => settings.onProgress?.(withMoves(progress)));
  const answerSoFar = (): Conclusion => {
    const bounds = bestOf(worths);
    const surest = moves[worths.findIndex(({ min }) => min === bounds.min)];
    const move = isSolved(bounds, weak) || bounds.min > 0 ? surest : undefined;
    return { bounds, move, needsRanking: !worths.every(isOutcomeKnown) };
  };
  const { suggestion } = await proveOrSuggest<Conclusion>(
    session,
    search,
    { ...settings, onProgress },
    async (isBrief) => {
      await boundAll(session, children, goal, search, isBrief, (index, after) => {
        worths[index] = intersect(worths[index], boundsOfMove(after, passesTurn(game, state, children[index])));
      });
      return answerSoFar();
    },
  );
  for (const [index, move] of moves.entries())
    worths[index] = intersect(worths[index], suggestion?.worths?.get(move) ?? UNKNOWN);
  const answer = { ...answerSoFar(), suggestion };
  const estimates = answer.needsRanking ? estimatesOf(game, state, moves, worths, suggestion) : undefined;
  const values = valuesOf(answer.bounds);
  return {
    ...resultOf(session, position, answer, weak, search),
    fromBook,
    moves: values.map((value, index) => (estimates ? { ...value, estimate: estimates[index] } : value)),
    bestMoves: values.filter(({ best }) => best).map(({ move }) => move),
  };
}
