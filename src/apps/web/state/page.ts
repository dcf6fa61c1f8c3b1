// The page's one state, which the browser's history follows.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Position } from "../../../browser.js";
import { addressOf, readAddress } from "./address.js";
import { type Change, type Page, returnTo } from "./changes.js";
import type { Line } from "./line.js";

const RETRY_MILLISECONDS = 1000;
const NO_MESSAGES = { fault: undefined, notice: undefined, pasteFault: undefined };

let current: Page;
let show = (_page: Page): void => {};
let retry: number | undefined;

/** An entry in the history holds what should outlast a reload, but has no place in a link. */
function readEntry(): Page {
  const address = readAddress(location.search);
  const { redo = [] } = history.state ?? {};
  return { ...address, line: address.line.withRedo(redo) };
}

function writeEntry(method: "pushState" | "replaceState"): void {
  const { line } = current;
  const address = addressOf(current);
  const isWritten = (): boolean => address === location.pathname + location.search;
  clearTimeout(retry);
  try {
    history[isWritten() ? "replaceState" : method]({ redo: line.moves.slice(line.ply) }, "", address);
  } catch {
    // A browser takes only so many entries in a few seconds. Some then throw, and others do nothing.
  }
  if (!isWritten()) retry = window.setTimeout(() => writeEntry(method), RETRY_MILLISECONDS);
}

export function followHistory(): void {
  current = readEntry();
  addEventListener("popstate", () => {
    const entry = readEntry();
    amend((page) => ({ ...NO_MESSAGES, ...returnTo(page, entry) }));
  });
}

function apply(change: Partial<Page>, method: "pushState" | "replaceState"): void {
  current = { ...current, ...change };
  show(current);
  writeEntry(method);
}

/** An act of the person's. It starts from the latest state, which the screen may not show yet. */
export function go(change: Change): Page {
  apply({ ...NO_MESSAGES, ...change(current) }, "pushState");
  return current;
}

/** A change that is no step for Back to take, and leaves every message to be read. */
export function amend(change: Change): void {
  apply(change(current), "replaceState");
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
