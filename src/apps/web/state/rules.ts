// The games that the page offers.

import { ArbreError, type GameOptions, type LoadedGame, loadGame, Position } from "../../../browser.js";
import type { Sides } from "./sides.js";

export interface Rules {
  readonly game: "connect4" | "tictactoe" | "module";
  readonly size: string;
  readonly line: number;
  readonly misere: boolean;
  readonly cylinder: boolean;
  readonly popout: boolean;
  readonly sides: Sides;
}

export const VARIANTS = ["misere", "cylinder", "popout"] as const;
export const MAX_SIDE = 19;
export const MAX_SOLID_COLUMNS = 25;

const PLAIN = { misere: false, cylinder: false, popout: false };
export const USUAL_RULES: Record<Rules["game"], Rules> = {
  connect4: { game: "connect4", size: "7x6", line: 4, ...PLAIN, sides: ["red", "yellow"] },
  tictactoe: { game: "tictactoe", size: "3x3", line: 3, ...PLAIN, sides: ["x", "o"] },
  module: { game: "module", size: "", line: 0, ...PLAIN, sides: ["x", "o"] },
};

/** The module that this page was made for, if any. The page then has no other game. */
export let ownGame: LoadedGame | undefined;

/** Only the page's own text can name a module, so a link never gets to choose code to run. */
export async function loadOwnGame(): Promise<void> {
  const options = document.querySelector<HTMLMetaElement>("meta[name=arbre-game]")?.content;
  if (options) ownGame = await loadGame(JSON.parse(options));
}

export function boardOf(position: Position): string[][] {
  return position.board as string[][];
}

/** The columns of one slice, the rows and the slices. */
export function shapeOf(size: string | null): { width: number; rows: number; slices: number } {
  const [width, rows, slices = 1] = String(size).split("x").map(Number);
  return { width, rows, slices };
}

export function optionsOf({ sides: _, ...options }: Rules): GameOptions {
  return options.game === "module" ? { game: ownGame } : options;
}

export function startOf(rules: Rules): Position {
  return Position.parse("start", optionsOf(rules));
}

/** Whether it is of the game that has a book and suites of its own. */
export function isStandard({ game }: Position): boolean {
  return !ownGame && game.name === startOf(USUAL_RULES.connect4).game.name;
}

/** The same for equal positions of the same game, and for no others. */
export function keyOf({ game, text, toMove }: Position): string {
  return `${game.name} ${text} ${toMove}`;
}

/** What `read` gives, or the error that says why its input is bad. */
export function attempt<Out>(read: () => Out): Out | ArbreError {
  try {
    return read();
  } catch (error) {
    if (error instanceof ArbreError) return error;
    throw error;
  }
}
