// The page's one state, which the browser's history follows.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Position } from "../../browser.js";
import { addressOf, type Page, readAddress } from "./address.js";
import type { Line } from "./line.js";

let current = readAddress(location.search);
let show = (_page: Page): void => {};

addEventListener("popstate", () => {
  const page = readAddress(location.search);
  current = { ...page, line: current.line.reconciledWith(page.line) };
  show(current);
});

/** A change starts from the latest state, which the screen may not show yet. */
export function go(change: (page: Page) => Partial<Page>, entry: "pushState" | "replaceState" = "pushState"): void {
  current = { ...current, fault: undefined, ...change(current) };
  show(current);
  const address = addressOf(current);
  if (address !== location.pathname + location.search) history[entry](null, "", address);
}

export function goAlong(change: (line: Line) => Line): void {
  go(({ line }) => ({ line: change(line) }));
}

/** Plays moves that were worked out from a position, unless the page has left it since. */
export function playFrom(position: Position, moves: readonly string[]): void {
  goAlong((line) => (line.position === position ? moves.reduce((along, move) => along.play(move), line) : line));
}

/** For the root of the page alone. */
export function usePage(): Page {
  const [page, setPage] = useState(current);
  useLayoutEffect(() => {
    show = setPage;
  }, []);
  return page;
}
