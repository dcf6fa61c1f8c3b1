// The computer's side of a game.

import { refusePosition } from "../../errors.js";
import { runAlone } from "../../parallel/coordinator/unsplit-task.js";
import { movesOf, moveText, stateAfter } from "../../rules/games/game.js";
import { hashOf } from "../../rules/games/identity.js";
import { Seeded } from "../../rules/games/seeded.js";
import type { Position } from "../../rules/notation/position.js";
import type { Level } from "../session/options.js";
import type { ChosenMove } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { analyzePosition } from "./analyze.js";
import { solvePosition } from "./solve.js";

export const MOVE_MILLISECONDS = 3000;
/** How far each level short of perfect looks, and how many of 100 moves it plays at random. */
const HANDICAPS = {
  beginner: { depth: 1, slips: 30 },
  easy: { depth: 2, slips: 10 },
  medium: { depth: 4, slips: 3 },
  hard: { depth: 8, slips: 0 },
};

interface Choice {
  readonly level: Level;
  readonly seed: number;
}

async function perfectMove(
  session: Session,
  position: Position,
  settings: Settings,
  random: Seeded,
): Promise<ChosenMove> {
  const { milliseconds = Infinity } = settings.limits;
  const result = await solvePosition(session, position, settings);
  let tied: string[] = [];
  // Finding every best move costs several times as much as finding one, and only adds variety.
  if (result.exact && result.seconds * 1000 < milliseconds / 10) {
    const limits = { ...settings.limits, milliseconds: milliseconds / 2 };
    tied = (await analyzePosition(session, position, { ...settings, limits })).bestMoves;
  }
  return { move: tied.length > 0 ? random.pick(tied) : (result.suggestedMove as string), result };
}

async function handicappedMove(
  session: Session,
  position: Position,
  settings: Settings,
  random: Seeded,
  level: keyof typeof HANDICAPS,
): Promise<number> {
  const { game, state } = position;
  const { depth, slips } = HANDICAPS[level];
  const moves = random.shuffled(movesOf(game, state));
  // Nobody would believe a slip that passed over a win in one.
  const unsearched = moves.find((move) => game.result(stateAfter(game, state, move)) === position.toMove) ?? moves[0];
  if (random.below(100) < slips) return unsearched;
  const search = await session.begin(state, settings.token);
  const wanted = { state, depth, method: { among: moves } };
  return (
    (await search.within({}, () => runAlone(session.dispatcher, search, "suggest", wanted, settings.limits)))?.move ??
    unsearched
  );
}

/** The same seed gives the same move in the same position, if the time allows the same search. */
export async function chooseMove(
  session: Session,
  position: Position,
  asked: Settings,
  { level, seed }: Choice,
): Promise<ChosenMove> {
  const { game, state } = position;
  const settings = {
    ...asked,
    limits: { ...asked.limits, milliseconds: asked.limits.milliseconds ?? MOVE_MILLISECONDS },
  };
  if (position.result) refusePosition("the game is over, so there is no move to choose");
  const random = new Seeded(new Seeded(seed).below(2 ** 32) + hashOf(state));
  if (level === "perfect") return perfectMove(session, position, settings, random);
  return {
    move: moveText(game, state, await handicappedMove(session, position, settings, random, level)),
    result: null,
  };
}
