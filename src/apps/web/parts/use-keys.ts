import { useLayoutEffect, useRef } from "preact/hooks";

/** How long a move that begins another, as 1 begins 10, waits for the rest. */
const PAUSE_MILLISECONDS = 700;

interface KeyActions {
  /** Every move that could be typed on this board, legal or not. */
  names(): string[];
  play(move: string): void;
  /** Hears of a text that is no move on this board. */
  refuse(text: string): void;
  undo(): void;
  redo(): void;
}

/** Plays a move as soon as its name has been typed. Z undoes and Y redoes, with or without Ctrl. */
export function useKeys(actions: KeyActions): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    let typed = "";
    let timer: number | undefined;
    const finish = (): void => {
      clearTimeout(timer);
      if (typed) latest.current[latest.current.names().includes(typed) ? "play" : "refuse"](typed);
      typed = "";
    };
    const extend = (key: string): void => {
      const names = latest.current.names();
      const begunBy = (text: string): string[] => names.filter((name) => name.startsWith(text));
      // A digit stays with what is before it, so that a cell, a pop or 17 is never taken for another move.
      if (begunBy(typed + key).length === 0 && !/\d/.test(key)) finish();
      typed += key;
      clearTimeout(timer);
      if (/^[a-z]$/.test(typed) || begunBy(typed).some((name) => name !== typed))
        timer = window.setTimeout(finish, names.includes(typed) ? PAUSE_MILLISECONDS : 4 * PAUSE_MILLISECONDS);
      else finish();
    };
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      const target = event.target as HTMLElement;
      if (target.matches("textarea, select, [type=text]") || event.altKey) return;
      const isTyping = /^[\da-z]$/.test(key) && !event.ctrlKey && !event.metaKey;
      if (key === "enter" && typed) event.preventDefault();
      // A board of 25 columns has one named y. There, Redo needs Ctrl.
      const isCommand = key === "z" || (key === "y" && !(isTyping && latest.current.names().includes("y1")));
      if (isTyping && !isCommand) extend(key);
      else if (key !== "shift") finish();
      if (isCommand) latest.current[key === "y" || event.shiftKey ? "redo" : "undo"]();
    };
    const listening = new AbortController();
    addEventListener("keydown", onKey, { signal: listening.signal });
    addEventListener("pointerdown", finish, { signal: listening.signal });
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, []);
}
