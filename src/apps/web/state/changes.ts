// What the page holds, and how the person's acts change it.

import { type ArbreError, type Player, Position } from "../../../browser.js";
import type { Address } from "./address.js";
import { Line } from "./line.js";
import { attempt, optionsOf, type Rules } from "./rules.js";
import { swapped } from "./sides.js";

export interface Page extends Address {
  /** The game that this one took the place of, which Undo brings back. */
  readonly replaced?: Pick<Page, "line" | "side">;
  /** The position after each side's latest move in play. A game that was only opened there has none. */
  readonly reachedInPlay?: Partial<Record<Player, Position>>;
  /** These last until the person's next act, as a link's fault does. */
  readonly notice?: string;
  readonly pasteFault?: ArbreError;
}

export type Change = (page: Page) => Partial<Page>;

/** Only in play does the person keep their side from one game to the next. */
export function begin(page: Page, line = Line.to(page.line.rules)): Partial<Page> {
  const replaced = isBlank(page) ? page.replaced : { line: page.line, side: page.side };
  return { line, replaced, side: page.view === "play" ? page.side : undefined };
}

/** Whether the person has done nothing in this game. Its first move may be arbre's. */
function isBlank({ view, side, line: { moves, position } }: Page): boolean {
  return moves.length <= Number(view === "play" && side === "second") && position.history !== null;
}

function restart(page: Page, rules: Rules): Partial<Page> {
  const notice =
    isBlank(page) && !page.replaced ? undefined : "that change begins a new game. Undo brings back the last one";
  return { ...begin(page, Line.to(rules)), notice };
}

export function changeRules(page: Page, part: Partial<Rules>): Partial<Page> {
  const rules = { ...page.line.rules, ...part };
  const line = page.line.under(rules);
  return line ? { line } : restart(page, rules);
}

/** The game with the other side as the one that began, if it could have. A pasted board keeps its colours. */
export function withOtherBeginner({ rules, positions: [start], moves, ply }: Line): Line | undefined {
  const options = { ...optionsOf(rules), first: "o", toMove: start.toMove, setup: start.isSetUp };
  const read = start.history ? start : attempt(() => Position.parse(start.text, options));
  if (!(read instanceof Position)) return undefined;
  const line = Line.to({ ...rules, sides: swapped(rules.sides) }, read).withRedo(moves);
  return line.at(Math.min(ply, line.moves.length));
}

export function changeBeginner(page: Page): Partial<Page> {
  const line = withOtherBeginner(page.line) ?? page.line;
  if (line.moves.length === page.line.moves.length) return { line };
  const notice = `with that side beginning, move ${line.moves.length + 1} cannot be played. Back undoes the change`;
  return { line, notice };
}

/** A finished game keeps its winner, so the other side is taken in a new one. */
export function changeSide(page: Page, side: Player): Partial<Page> {
  return { ...(page.line.position.result && restart(page, page.line.rules)), side };
}

export function moveInPlay({ line: before, reachedInPlay }: Page, move: string): Partial<Page> {
  const line = before.play(move);
  return line === before ? {} : { line, reachedInPlay: { ...reachedInPlay, [before.position.toMove]: line.position } };
}

/** In play, the person stops only at their own turns, since arbre would move at once at any other. */
export function goToPly({ view, line, side }: Page, ply: number, direction: 1 | -1 = 1): Partial<Page> {
  const near = line.at(ply);
  if (view !== "play" || near.position.toMove === side || near.position.result) return { line: near };
  // In a user's game, arbre may have moved several times running.
  const stops = near.positions.flatMap(({ toMove, result }, at) => (toMove === side || result ? at : []));
  const before = stops.findLast((at) => at < near.ply);
  const after = stops.find((at) => at > near.ply);
  return { line: near.at((direction < 0 && near.ply > 0 ? before : undefined) ?? after ?? near.ply) };
}

/** From the first position that the person can stop at, it goes back to the game before. */
export function undo(page: Page): Partial<Page> {
  const { line = page.line } = goToPly(page, page.line.ply - 1, -1);
  if (line.ply < page.line.ply) return { line };
  if (!page.replaced) return { line: page.line };
  return { line: page.replaced.line, side: page.replaced.side ?? page.side, replaced: undefined };
}

export function redo(page: Page): Partial<Page> {
  return goToPly(page, page.line.ply + 1);
}

/** A person who has played keeps their side. Anyone else has the move, so that nothing happens unasked. */
export function turnTo(page: Page, view: Page["view"]): Partial<Page> {
  const { line } = page;
  if (view !== "play") return { view, side: line.moves.length > 0 ? page.side : undefined };
  const side = page.side ?? line.position.toMove;
  return { view, side, ...goToPly({ ...page, view, side }, line.ply) };
}

/** Back and Forward go through games and views. A setting is no step of theirs, so it stays as it was last chosen. */
export function returnTo({ line }: Page, { view, side, fault, line: entered }: Address): Partial<Page> {
  return { view, side, fault, replaced: undefined, line: line.reconciledWith(entered) };
}
