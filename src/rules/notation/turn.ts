// Who began and who moves. All that speaks of either becomes a statement, and none outranks another.

import { type ArbreError, refusePosition } from "../../errors.js";
import { FIRST, SECOND } from "../games/line-game.js";

/** Each is a stone as it is drawn: FIRST for the mark that usually begins, and SECOND for the other. */
export interface Turn {
  readonly opener: number;
  readonly mover: number;
}

export interface Statement {
  /** What makes it, as a message names that. */
  readonly source: string;
  allows(turn: Turn): boolean;
  /** The options that would lift a refusal for it. */
  readonly needs?: ArbreError["needs"];
}

/** The usual one comes first. */
const TURNS = [FIRST, SECOND].flatMap((opener) => [FIRST, SECOND].map((mover) => ({ opener, mover })));

export function began(source: string, stone: number): Statement {
  return { source, allows: ({ opener }) => opener === stone };
}

export function moves(source: string, stone: number): Statement {
  return { source, allows: ({ mover }) => mover === stone };
}

/** The first player is whoever began. */
export function playerMoves(source: string, player?: string): Statement {
  return { source, allows: ({ opener, mover }) => (opener === mover) === (player === "first") };
}

export function turnsAllowedBy(statements: readonly Statement[]): Turn[] {
  return TURNS.filter((turn) => statements.every(({ allows }) => allows(turn)));
}

/** The turns that all the statements allow. If there is none, the refusal names two that disagree. */
export function agreedTurns(statements: readonly Statement[]): Turn[] {
  const clashes = (count: number, next: Statement): boolean =>
    !turnsAllowedBy([...statements.slice(0, count), next])[0];
  const later = statements.find((statement, index) => clashes(index, statement));
  if (!later) return turnsAllowedBy(statements);
  const earlier = statements.find((_, index) => clashes(index + 1, later));
  return refusePosition(`${later.source} goes against ${earlier?.source}`, later.needs);
}

export function showMover(turns: readonly Turn[]): boolean {
  return turns.every(({ mover }) => mover === turns[0].mover);
}
