// A link to a solver's page: arbre's explorer, or another that puts the moves in pos=.

import { refusePosition } from "../../errors.js";
import { sizeFrom } from "../games/grid.js";
import type { ExpectedBoard, MoveList } from "./form.js";
import { splitMoves } from "./move-list.js";

export const LINK = /^(?:https?:\/\/|[\w.:/-]*\?(?:\S*&)?pos=)/i;

export function readLink(link: string, board: ExpectedBoard): MoveList {
  const query = new URLSearchParams(/\?[^#]*/.exec(link)?.[0]);
  const [, moves] =
    [...query].find(([name]) => name.toLowerCase() === "pos") ?? refusePosition("the link has no pos= with the moves");
  const sides = /^(\d+)x(\d+)(?:x(\d+))?$/.exec(query.get("size") ?? "");
  const size = sides ? sizeFrom(Number(sides[1]), Number(sides[2]), Number(sides[3] ?? 1)) : undefined;
  const line = Number(query.get("line")) || undefined;
  const captions = [...query]
    .map(([name, value]) => (name === "size" || name === "pos" ? "" : `${name} ${value}`))
    .join("\n");
  // The pages count columns from 1, whatever else does not.
  return { moves: splitMoves(moves, { ...board, ...size }), columnsFrom: 1, size, line, captions };
}
