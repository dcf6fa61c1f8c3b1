// A link to a solver's page: arbre's explorer, or another that puts the moves in pos=.

import { sizeFrom } from "../games/grid.js";
import type { ExpectedBoard, MoveList } from "./form.js";
import { splitMoves } from "./move-list.js";
import { refusePosition } from "./options.js";

export const LINK = /^(?:https?:\/\/|[\w.:/-]*\?(?:\S*&)?pos=)/i;
const VARIANTS = ["misere", "cylinder", "popout"] as const;
const OFF = /^(?:0|false|off|no)$/i;

/** A link is never read without a rule that it calls for. */
function requireRules(query: URLSearchParams, board: ExpectedBoard, stated: { size?: string; line?: number }): void {
  const variants = VARIANTS.filter((name) => !OFF.test(query.get(name) ?? "off") && !board[name]);
  const game = board.gravity && /^(?:tictactoe|mnk)$/.test(query.get("game") ?? "") ? "tictactoe" : undefined;
  const flags = [...(game ? [`game ${game}`] : []), ...variants].map((flag) => `--${flag}`);
  if (flags.length === 0) return;
  refusePosition(`the link is for other rules: give ${flags.join(" ")}`, {
    ...(game && { game, size: "3x3", line: 3 }),
    ...stated,
    ...Object.fromEntries(variants.map((name) => [name, true])),
  });
}

export function readLink(link: string, board: ExpectedBoard): MoveList {
  const query = new URLSearchParams(/\?[^#]*/.exec(link)?.[0]);
  const [, moves] =
    [...query].find(([name]) => name.toLowerCase() === "pos") ?? refusePosition("the link has no pos= with the moves");
  const sides = /^(\d+)x(\d+)(?:x(\d+))?$/.exec(query.get("size") ?? "");
  const size = sides ? sizeFrom(Number(sides[1]), Number(sides[2]), Number(sides[3] ?? 1)) : undefined;
  const line = Number(query.get("line")) || undefined;
  requireRules(query, board, { ...(sides && { size: sides[0] }), ...(line && { line }) });
  // The pages count columns from 1, whatever else does not.
  return { moves: splitMoves(moves, { ...board, ...size }), columnsFrom: 1, size, line };
}
