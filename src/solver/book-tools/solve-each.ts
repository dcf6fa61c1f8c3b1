import { moveNamed } from "../../rules/games/game.js";
import type { Position } from "../../rules/notation/position.js";
import { type Bounds, exactly, UNKNOWN, WIN } from "../../rules/values/value.js";
import { breathe, StopToken } from "../../waiting.js";
import { solveAll, unsharedNodesOf } from "../calls/batch.js";
import type { Result } from "../session/result.js";
import type { Session } from "../session/session.js";
import { settingsOf } from "../session/settings.js";
import type { BookOptions } from "./options.js";

export interface Solved {
  readonly position: Position;
  readonly bounds: Bounds;
  readonly score: number | null;
  readonly move?: number;
}

function provenBy({ outcome, exact, plies, margin }: Result): Bounds {
  if (outcome === "unknown") return UNKNOWN;
  if (outcome === "draw") return exactly(0);
  if (exact) return exactly(margin ?? (outcome === "win" ? 1 : -1) * (WIN - (plies as number)));
  return outcome === "win" ? { min: 1, max: WIN } : { min: -WIN, max: -1 };
}

/** Solves positions as a batch does, in order, until the end or a stop. */
export async function* solveEach(
  session: Session,
  positions: Position[],
  options: BookOptions,
): AsyncGenerator<Solved> {
  const { weak, time, nodes, signal } = options;
  const token = StopToken.following(signal);
  try {
    const settings = settingsOf(session.game, { weak, time, nodes, suggests: false }, token);
    const waiting = positions.values();
    await token.race(session.pool.whenReady());
    for await (const group of solveAll(session, positions, settings, unsharedNodesOf(session))) {
      for (const result of group as Result[]) {
        const position = waiting.next().value as Position;
        const move = result.bestMove === null ? undefined : moveNamed(position.game, position.state, result.bestMove);
        yield { position, bounds: provenBy(result), score: result.score, move };
      }
      await breathe();
    }
  } finally {
    token.stop();
  }
}
