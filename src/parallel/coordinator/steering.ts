// Lines that go before the engine's own order: those that the user gave, and those that a resumed solve was in.

import { type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import type { Context } from "./context.js";

export class Steering {
  private readonly triedKeys: string[];

  /** @param tried the positions on the user's lines, in order */
  constructor(
    private readonly context: Context,
    tried: readonly State[] = [],
  ) {
    this.triedKeys = tried.map((state) => symmetricKeyOf(context.game, state));
  }

  /** The place of a position among the user's, or Infinity. */
  userPlaceOf(state: State): number {
    const place = this.triedKeys.length > 0 ? this.triedKeys.indexOf(symmetricKeyOf(this.context.game, state)) : -1;
    return place < 0 ? Infinity : place;
  }

  /** The same among the user's and then the checkpoint's. */
  placeOf(state: State): number {
    const bookmark = this.context.books?.bookmarkRank(state) ?? Infinity;
    return Math.min(this.userPlaceOf(state), this.triedKeys.length + bookmark);
  }

  choosesFirstMoveOf(state: State): boolean {
    const { game, books } = this.context;
    if (this.triedKeys.length === 0 && !books?.isRecording) return false;
    return game.moves(state).some((move) => this.placeOf(stateAfter(game, state, move)) < Infinity);
  }
}
