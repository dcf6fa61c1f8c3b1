import type { Position } from "../../api.js";

/** Every move that a line game can ever have. Other games have no such list. */
export function everyMove(start: Position | undefined): string[] | undefined {
  if (!start?.board) return undefined;
  const drops = start.moves();
  return start.game.cycles ? [...drops, ...drops.map((column) => `p${column}`), "draw"] : drops;
}
