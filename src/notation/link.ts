// A link to a solver's page: arbre's explorer, or another that puts the moves in pos=.

import type { ExpectedBoard, MoveList } from "./form.js";
import { splitMoves } from "./move-list.js";
import { refusePosition } from "./options.js";

/** The flags that the explorer's links can call for, and that the game lacks. */
function missingFlags(query: URLSearchParams, board: ExpectedBoard): string[] {
  const variants = (["misere", "cylinder", "popout"] as const).filter(
    (name) => /^(?:1|true)$/.test(query.get(name) ?? "") && !board[name],
  );
  const needsNoGravity = board.gravity && /^(?:tictactoe|mnk)$/.test(query.get("game") ?? "");
  return [...(needsNoGravity ? ["game tictactoe"] : []), ...variants].map((flag) => `--${flag}`);
}

export function readLink(link: string, board: ExpectedBoard): MoveList {
  if (!URL.canParse(link)) refusePosition("not a valid link");
  const query = new URL(link).searchParams;
  const [, moves] =
    [...query].find(([name]) => name.toLowerCase() === "pos") ?? refusePosition("the link has no pos= with the moves");
  const missing = missingFlags(query, board);
  if (missing.length > 0) refusePosition(`the link is for other rules: give ${missing.join(" ")}`);
  const sides = /^(\d+)x(\d+)$/.exec(query.get("size") ?? "");
  const size = sides ? { columns: Number(sides[1]), rows: Number(sides[2]) } : undefined;
  // The pages count columns from 1, whatever else does not.
  return {
    moves: splitMoves(moves, { ...board, ...size }),
    columnsFrom: 1,
    size,
    line: Number(query.get("line")) || undefined,
  };
}
