// Which test of a position to work on next, and for how long.

import { boundForBestMove, isSolved, nextBound } from "../../engines/next-bound.js";
import { approachTo, nodesForOutcome } from "../../engines/quick-solve.js";
import type { State } from "../../rules/games/game.js";
import { type Bounds, reconcile, UNKNOWN } from "../../rules/values/value.js";
import type { Context, Graph } from "./graph.js";
import type { Question } from "./question.js";

/** In the engine's `taskNodes`. An attempt may keep the other threads waiting, so it is short. */
export const ATTEMPT_SIZE = 0.25;

/**
 * On a large board a short win is far cheaper to find by iterative deepening than by asking who wins.
 * So deepening gets this share of the game's guess at the nodes, up to a limit.
 */
const DEEPENING = { share: 0.005, most: 1e7 };
/** Where only the outcome is wanted, and the predictor leads to short wins too, it gets them as this share of the work. */
const WEAK_DEEPENING_SHARE = 0.03;

export class Agenda {
  /** What is proven of the position. */
  bounds = UNKNOWN;
  /** The latest test, and the latest that is no mere deepening. */
  latest?: Question;
  main?: Question;
  private readonly roots = new Map<Question, "deepening" | "main">();
  private readonly mostDeepening: number;

  constructor(
    private readonly context: Context,
    private readonly state: State,
    readonly weak: boolean,
  ) {
    const { game, engine } = context;
    const wanted = Math.min(DEEPENING.share * (game.expectedNodes?.(state) ?? 0), DEEPENING.most);
    this.mostDeepening = Math.max(0, wanted - engine.taskNodes * ATTEMPT_SIZE);
  }

  /** Whether the position calls for neither deepening nor colouring, and so may be solved whole. */
  get isShort(): boolean {
    return this.mostDeepening === 0 && !this.context.game.cycles;
  }

  get nodes(): number {
    return this.nodesOf("main") + this.nodesOf("deepening");
  }

  get isSolved(): boolean {
    return isSolved(this.bounds, this.weak);
  }

  learn(bounds: Bounds): void {
    this.bounds = reconcile(this.bounds, bounds);
  }

  /** Gives nothing if no test can tell more. */
  next(graph: Graph): { root: Question; maxNodes: number } | undefined {
    const { game, engine } = this.context;
    const { weak, bounds } = this;
    const deepened = this.nodesOf("deepening");
    const owed = this.isSolved ? 0 : Math.ceil(this.deepeningDeserved() - deepened);
    // The approach may change once an adviser has spoken.
    const approach = owed > 0 ? "deepening" : approachTo(engine, this.state);
    const bound = this.isSolved ? boundForBestMove(game, bounds, weak) : nextBound(game, bounds, weak, approach);
    if (bound === undefined) return undefined;
    const root = graph.rootFor(bound);
    this.latest = root;
    if (!this.roots.has(root)) this.roots.set(root, owed > 0 ? "deepening" : "main");
    if (owed > 0 && this.roots.get(root) === "deepening") return { root, maxNodes: owed };
    this.main = root;
    root.expectedNodes ??= engine.expectedNodes?.(this.state, bound);
    // While deepening has more to come, the two take turns, each of which doubles the work so far.
    const turn = Math.max(this.nodes, 64 * engine.taskNodes);
    return { root, maxNodes: deepened < this.mostDeepening ? turn : Infinity };
  }

  private deepeningDeserved(): number {
    const { game, engine } = this.context;
    if (!this.weak || !engine.predicts) return this.mostDeepening;
    const guess = nodesForOutcome(game, engine, this.state) / 8;
    return Math.min(this.mostDeepening, WEAK_DEEPENING_SHARE * Math.max(guess, this.nodesOf("main")));
  }

  private nodesOf(kind: "deepening" | "main"): number {
    return [...this.roots].reduce((total, [root, own]) => total + (own === kind ? root.nodes : 0), 0);
  }
}
