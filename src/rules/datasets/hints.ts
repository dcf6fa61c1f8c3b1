import { isOneLineDiagram } from "../notation/diagram.js";
import { isTitle } from "../notation/prose.js";
import type { Row } from "./row.js";

/** Adds what a bad row may have been meant to be. */
export function withHint(error: string, { position, carried }: Row): string {
  if (carried) return error;
  if (isOneLineDiagram(position) && !position.includes("/"))
    return `${error} (in a batch a diagram is one line, with / between its rows; solve --file reads several)`;
  if (/^\d{2,}\s+\S/.test(position)) return "the row has more than a position and a score: other columns need a header";
  return isTitle(position)
    ? `${error} (if this is a title, start it with #; if a header, name the position's column with --column)`
    : error;
}
