// A parameter that a module never reads leaves the usual game, which is not the one that was asked for.

import { closest } from "fastest-levenshtein";
import { option, refuseOption } from "../../errors.js";
import { type Game, type GameParameters, movesOf, stateAfter } from "./game.js";
import { Seeded } from "./seeded.js";

/** How many positions of random play a module has in which to read a parameter. */
const POSITIONS = 2000;
const RULES = ["size", "line", "misere", "cylinder", "popout"] as const;

function watched<Values extends object>(values: Values, read: Set<string>): Values {
  return new Proxy(values, {
    get(target, name) {
      read.add(String(name));
      return Reflect.get(target, name);
    },
    has(target, name) {
      read.add(String(name));
      return Reflect.has(target, name);
    },
  });
}

/** A module's parameters, which note whether it reads them. */
export class WatchedParameters {
  readonly values: GameParameters;
  private readonly rulesRead = new Set<string>();
  private readonly paramsRead = new Set<string>();

  constructor(private readonly given: Partial<GameParameters>) {
    this.values = watched({ ...given, params: watched({ ...given.params }, this.paramsRead) }, this.rulesRead);
  }

  /** A module may read a parameter only in play, so some games are played before one counts as unread. */
  requireRead(game: Game, source: string): void {
    const random = new Seeded(1);
    let state = game.start();
    for (let step = 0; step < POSITIONS && this.unread; step++) {
      game.draw?.(state);
      game.key?.(state);
      game.symmetries?.(state);
      if (game.result(state) !== undefined) {
        game.margin?.(state);
        state = game.start();
        continue;
      }
      const move = random.pick(game.order?.(state, movesOf(game, state)) ?? movesOf(game, state));
      game.evaluate?.(state);
      game.formatMove?.(move, state);
      state = stateAfter(game, state, move);
    }
    if (this.unread) refuseOption(`${source} never reads ${this.unread}`);
  }

  private get unread(): string | undefined {
    const { given, rulesRead, paramsRead } = this;
    const sides = ["columns", "rows"].filter((side) => rulesRead.has(side)).length;
    const hasSize = sides === 2 || (sides === 1 && given.columns === given.rows);
    const rule = RULES.find((name) => name in given && !rulesRead.has(name) && !(name === "size" && hasSize));
    if (rule) return `${option(rule)}, so it has no meaning there`;
    const param = Object.keys(given.params ?? {}).find((name) => !paramsRead.has(name));
    if (param === undefined) return undefined;
    return `the parameter ${param}${paramsRead.size > 0 ? ` (did you mean ${closest(param, [...paramsRead])}?)` : ""}`;
  }
}
