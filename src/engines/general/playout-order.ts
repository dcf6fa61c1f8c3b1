// Orders the moves of large subtrees by playouts, in games where they have shown that they know better.

import { type Game, MAX_MARGIN } from "../../rules/games/game.js";
import type { Budget } from "../budget.js";
import { MonteCarloTree } from "../monte-carlo.js";
import type { Node } from "./node.js";
import { Playouts } from "./playouts.js";

/** A trial looks back at a node whose first move failed, and where a later one gave a cut-off. Would playouts have known? */
const TRIAL = { fewestNodes: 6, playouts: 100 };
/** Trials are this many nodes apart at first. The gap grows with their number, so their cost soon dwindles. */
const NODES_BETWEEN_TRIALS = 4;
/**
 * When trials begin, in nodes, and how many a verdict needs. With a module's own order, a small search ends before playouts
 * have earned their cost, and a large one loses much if they overrule that order after a few lucky trials.
 */
const PROBATION = { noOrder: { start: 0, trials: 12 }, ownOrder: { start: 200_000, trials: 60 } };
/** Playouts are used while they have won this share of the trials. */
const SHARE_TO_WIN = 0.7;
/** The places of the two counts in the tally. */
const TRIALS = 0;
const WON = 1;
export const TRIAL_BYTES = 8;

/** The playouts for a subtree are this multiple of a power of its nodes, which count only up to a limit. */
const EFFORT = { multiple: 10, power: 0.6, mostNodes: 300_000 };
/** In a subtree of this size, Monte Carlo tree search chooses among the moves whose chances are this close to the best. */
const TIE = { nodes: 30_000, margin: 0.01 };
const TREE = { playoutsPerNode: 0.3, playoutsPerPosition: 16 };
/** What a chance counts for beside the other merits of a move, which then decide little more than ties. */
const WEIGHT = 60;

export class PlayoutOrder {
  private readonly playouts: Playouts;
  private readonly fewestTrials: number;
  private nextTrial: number;

  /** @param tally the trials, and those that playouts won. Threads share it, races and all. */
  constructor(
    private readonly game: Game,
    private readonly tally: Int32Array,
  ) {
    this.playouts = new Playouts(game);
    const { start, trials } = game.order ? PROBATION.ownOrder : PROBATION.noOrder;
    this.nextTrial = start;
    this.fewestTrials = trials;
  }

  /** Playouts tell who wins, and not how soon. */
  helpsWith({ bound }: Node): boolean {
    const trials = this.tally[TRIALS];
    return Math.abs(bound) <= MAX_MARGIN && trials >= this.fewestTrials && this.tally[WON] >= SHARE_TO_WIN * trials;
  }

  /**
   * Sees whether playouts would have avoided a mistake of the plain order. They get no credit where the moves leave different
   * numbers of replies. That number tells what a proof will cost, which they cannot, so to overrule it loses more than it gains.
   *
   * @param clock the count of all nodes so far
   */
  judge(node: Node, failed: Node, better: Node, clock: number, budget: Budget): void {
    const { tally, playouts } = this;
    if (clock < this.nextTrial || clock - node.nodesBefore < TRIAL.fewestNodes) return;
    if (node.wasReordered || Math.abs(node.bound) > MAX_MARGIN) return;
    this.nextTrial = clock + NODES_BETWEEN_TRIALS * (++tally[TRIALS]) ** 1.5;
    if (failed.moves?.length !== better.moves?.length) return;
    const chanceOf = playouts.chancesAt(node.state, node.bound, TRIAL.playouts, budget);
    if (chanceOf(better.move) > chanceOf(failed.move)) tally[WON]++;
  }

  /** Adds to the scores of some children of a node that has taken so many nodes, in place of what it added before. */
  score(node: Node, children: Node[], nodes: number, budget: Budget): void {
    const size = Math.min(nodes, EFFORT.mostNodes);
    const chanceOf = this.playouts.chancesAt(node.state, node.bound, EFFORT.multiple * size ** EFFORT.power, budget);
    for (const child of children) this.setChance(child, chanceOf(child.move));
    const best = Math.max(...children.map(({ chance }) => chance));
    const tied = children.filter(({ chance }) => chance >= best - TIE.margin);
    if (size >= TIE.nodes && tied.length > 1)
      this.setChance(this.bestByTreeSearch(node, tied, size, budget), best + TIE.margin);
  }

  private bestByTreeSearch({ state, bound }: Node, children: Node[], nodes: number, budget: Budget): Node {
    const tree = new MonteCarloTree(this.game, this.playouts.guesser(TREE.playoutsPerPosition, budget));
    const edges = tree.movesOf(state, bound);
    const rivals = edges.filter((edge) => children.some(({ move }) => move === edge.move));
    const positions = (TREE.playoutsPerNode * nodes) / TREE.playoutsPerPosition;
    const winner = tree.bestOf(state, bound, rivals, positions * edges.length, budget);
    return children.find(({ move }) => move === winner.move) as Node;
  }

  private setChance(child: Node, chance: number): void {
    child.score += WEIGHT * (chance - child.chance);
    child.chance = chance;
  }
}
