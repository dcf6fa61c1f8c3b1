import type { Engine } from "../../engines/engine.js";
import type { Game } from "../../rules/games/game.js";
import type { Books } from "./books.js";

/** What all the solves of one solver have in common. */
export interface Context {
  readonly game: Game;
  /** The main thread's own engine. It uses the table, and searches only briefly, to order moves. */
  readonly engine: Engine;
  readonly books?: Books;
  /** The memory for a retrograde analysis that threads share. Without it, one thread does the analysis alone. */
  readonly graphBytes?: number;
}
