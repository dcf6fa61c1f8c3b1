import { ArbreError } from "../../errors.js";
import { type Game, movesOf, type State, stateAfter } from "./game.js";
import { isScored } from "./line-game.js";
import { PositionSet } from "./position-set.js";

export interface Layering {
  readonly game: Game;
  readonly mergesSymmetries: boolean;
  /** The most positions that one ply may hold. */
  readonly limit: number;
  readonly tooLarge: () => string;
}

export function firstLayer({ game, mergesSymmetries }: Layering, state: State): PositionSet {
  const layer = new PositionSet(game, mergesSymmetries);
  layer.add(state);
  return layer;
}

/** In a line game, one ply's growth is at least this share of the growth before it. */
const SLOWEST_GROWTH = 0.4;

/** Refuses at once a walk that is sure to pass its limit within `plies` more, to judge by its last two layers. */
export function requireFeasible({ game, limit, tooLarge }: Layering, before: number, now: number, plies: number): void {
  if (!isScored(game) || game.rules.line < 3) return;
  let size = now;
  for (
    let ply = 0, growth = (SLOWEST_GROWTH * now) / before;
    ply < plies && growth > 1;
    ply++, growth *= SLOWEST_GROWTH
  ) {
    size *= growth;
  }
  if (size > limit) throw new ArbreError("TOO_LARGE", tooLarge());
}

/** The positions one ply after those of `layer`. `onMove` hears of each move, by the positions' numbers. */
export function nextLayer(
  layering: Layering,
  layer: PositionSet,
  onMove: (from: number, move: number, to: number) => void,
): PositionSet {
  const { game } = layering;
  const next = new PositionSet(game, layering.mergesSymmetries);
  for (let from = 0; from < layer.size; from++) {
    const state = layer.at(from);
    if (game.result(state) !== undefined) continue;
    for (const move of movesOf(game, state)) onMove(from, move, next.add(stateAfter(game, state, move)));
    if (next.size > layering.limit) throw new ArbreError("TOO_LARGE", layering.tooLarge());
  }
  return next;
}

/** A line of play to each distinct unfinished position, ply by ply from the root. */
export function* linesByPly(layering: Layering, lastPly: number, root = layering.game.start()): Generator<number[][]> {
  let layer = firstLayer(layering, root);
  let lines: number[][] = [[]];
  for (let ply = 0, before = 1; layer.size > 0; ply++) {
    const unfinished = lines.filter((_, index) => layering.game.result(layer.at(index)) === undefined);
    yield unfinished;
    if (ply === lastPly) return;
    requireFeasible(layering, before, unfinished.length, lastPly - ply);
    before = layer.size;
    const longer: number[][] = [];
    layer = nextLayer(layering, layer, (from, move, to) => {
      longer[to] ??= [...lines[from], move];
    });
    lines = longer;
  }
}
