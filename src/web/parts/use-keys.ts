import { useLayoutEffect, useRef } from "preact/hooks";

/** How long a move that begins another, as 1 begins 10, waits for the rest. */
const PAUSE_MILLISECONDS = 700;

export interface KeyActions {
  /** Every move that could be typed on this board, legal or not. */
  names(): string[];
  play(move: string): void;
  undo(): void;
  redo(): void;
}

function isForAField({ target }: KeyboardEvent): boolean {
  return (target as HTMLElement).matches("textarea, select");
}

/** Plays a move as soon as its name has been typed. Z undoes and Y redoes, with or without Ctrl. */
export function useKeys(actions: KeyActions): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    let typed = "";
    let timer: number | undefined;
    const finish = (): void => {
      if (typed) latest.current.play(typed);
      typed = "";
    };
    const onKey = (event: KeyboardEvent): void => {
      const { names, undo, redo } = latest.current;
      const key = event.key.toLowerCase();
      if (isForAField(event) || event.altKey || key.length > 1) return;
      if (key === "y" || key === "z") (key === "y" || event.shiftKey ? redo : undo)();
      if (key === "y" || key === "z" || event.ctrlKey || event.metaKey) return;
      clearTimeout(timer);
      const begun = (): string[] => names().filter((name) => name.startsWith(typed + key));
      if (begun().length === 0) finish();
      const { length } = begun();
      typed = length > 0 ? typed + key : "";
      if (length === 1 && names().includes(typed)) finish();
      else if (names().includes(typed)) timer = window.setTimeout(finish, PAUSE_MILLISECONDS);
    };
    addEventListener("keydown", onKey);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", onKey);
    };
  }, []);
}
