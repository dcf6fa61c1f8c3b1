// The top of the tree, which stays on the main thread. `split` turns a node into its moves, and `merge` turns their
// answers into its own.
//
//   can x win?                     the root
//    |- 4: can o hold?             split
//    |   |- 5: can x win?          yes
//    |   |- 3: can x win?          whole, on thread 1
//    |   `- 6: can x win?          whole, on thread 2
//    `- 5: can o hold?             whole and idle: it is needed only if 4 fails
//
// Two orders of the same moves lead to one node, so the tree is really a graph.

import { NO_NODES } from "../../engines/budget.js";
import type { OrderedMove } from "../../engines/engine.js";
import { searchPosition } from "../../engines/quick-solve.js";
import { passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import {
  type Bounds,
  bestOf,
  boundAfterMove,
  decides,
  intersect,
  reconcile,
  UNKNOWN,
} from "../../rules/values/value.js";
import { better, type Candidate, NO_MOVE } from "./books.js";
import type { Context } from "./context.js";
import { type Branch, SplitNode, worthOf } from "./split-node.js";
import { Steering } from "./steering.js";
import { LARGE_TASKS, LOYALTY, REORDERING_GROWTH } from "./tuning.js";

/** Follows a graph without changing it, as a checkpoint and a display of progress do. */
export interface GraphListener {
  /** Threads have spent nodes on the first of this line, which goes up to a root. */
  onWork?(line: readonly SplitNode[], nodes: number): void;
  /** A node has its answer. It still has its branches, and its parents have not heard yet. */
  onDecided?(node: SplitNode): void;
  /** That answer has gone up as far as it goes. */
  onMerged?(node: SplitNode): void;
  /** No open node leads to this one any more. */
  onDropped?(node: SplitNode): void;
  /** A turn of some search has ended, with these bounds on the position. */
  onBounds?(bounds: Bounds): void;
}

function sortedBy(branches: Branch[], placeOf: (branch: Branch) => number): Branch[] {
  // Infinity less Infinity is no number, and would spoil the sort.
  const finite = (branch: Branch): number => Math.min(placeOf(branch), Number.MAX_VALUE);
  return branches.toSorted((a, b) => finite(a) - finite(b));
}

/** It lasts for the whole solve of one position, and has a root for each bound that is searched. */
export class Graph {
  /** What is proven of the position, and of each of its moves. */
  bounds = UNKNOWN;
  readonly worths = new Map<number, Bounds>();
  /** The root that was searched last. */
  latestRoot?: SplitNode;
  readonly listeners: GraphListener[] = [];
  readonly steering: Steering;
  private readonly roots = new Map<number, SplitNode>();
  private readonly nodesByKey = new Map<string, SplitNode>();

  constructor(
    readonly context: Context,
    readonly state: State,
    tried?: readonly State[],
  ) {
    this.steering = new Steering(context, tried);
  }

  /** The move that is proven to be worth most. */
  get bestMove(): Candidate {
    return [...this.worths].map(([move, { min }]): Candidate => ({ move, worth: min })).reduce(better, NO_MOVE);
  }

  /** A search that was left off goes on where it was. A root is always split, so that its answer comes with a move. */
  rootFor(bound: number): SplitNode {
    const root = this.roots.get(bound) ?? new SplitNode(this.state, bound, "");
    root.mustSplit = true;
    this.roots.set(bound, root);
    this.latestRoot = root;
    return root;
  }

  /** Splits a node into its moves. */
  split(node: SplitNode, order: readonly OrderedMove[]): void {
    const branches = this.branchesOf(node, order);
    this.setBranches(
      node,
      sortedBy(branches, ({ to }) => this.steering.placeOf(to.state)),
    );
  }

  /** Puts the moves of a split node in a new order. The move that is being searched stays first, unless another looks far better. */
  reorder(node: SplitNode, order: readonly OrderedMove[]): void {
    const current = node.openBranches.at(0)?.to;
    const branches = this.branchesOf(node, order);
    const chanceOf = (branch?: Branch): number => order.find(({ move }) => move === branch?.move)?.chance ?? 0;
    const rival = branches.find(({ to }) => !to.isDecided);
    const loyalty = this.context.engine.predictor ? LOYALTY.predictor : LOYALTY.playouts;
    const isAbandoned = chanceOf(rival) > loyalty * chanceOf(branches.find(({ to }) => to === current));
    const loyally = sortedBy(branches, ({ to }) => (to === current && !isAbandoned ? 0 : 1));
    this.setBranches(
      node,
      sortedBy(loyally, ({ to }) => this.steering.userPlaceOf(to.state)),
    );
  }

  /** Takes in proven bounds on a node. If they answer it, that answer is merged into its parents. */
  learn(node: SplitNode, bounds: Bounds): void {
    if (node.isDecided) return;
    node.bounds = reconcile(node.bounds, bounds);
    if (!node.isDecided) return;

    // A cluster's workers have tables of their own, so their answers are news to this one too.
    this.context.engine.remember(node.state, node.bounds);
    for (const listener of this.listeners) listener.onDecided?.(node);
    this.prune(node);
    for (const parent of [...node.parents]) this.merge(parent);
    for (const listener of this.listeners) listener.onMerged?.(node);
  }

  /** A split node is worth what its best move is. One move that reaches the bound answers yes, and all that fail answer no. */
  private merge(node: SplitNode): void {
    if (!node.branches) return;
    if (this.isRoot(node)) this.noteWorths(node.branches);
    this.learn(node, bestOf(node.branches.map(worthOf)));
  }

  /** Takes in what other searches have left in the table, and says if that answers the node. */
  refresh(node: SplitNode): boolean {
    if (!this.isRoot(node)) this.learn(node, this.probe(node));
    return node.isDecided;
  }

  /** Takes in proven bounds on the position itself, and drops the roots that they answer. */
  narrow(bounds: Bounds): void {
    this.bounds = reconcile(this.bounds, bounds);
    for (const listener of this.listeners) listener.onBounds?.(this.bounds);
    for (const root of this.roots.values()) {
      if (!decides(this.bounds, root.bound)) continue;
      this.roots.delete(root.bound);
      this.prune(root);
    }
  }

  /** Counts work against a node and the line that leads to it. */
  charge(node: SplitNode, nodes: number): void {
    const line = [node];
    for (const above of line) {
      above.nodes += nodes;
      const [parent] = above.parents;
      if (parent) line.push(parent);
    }
    for (const listener of this.listeners) listener.onWork?.(line, nodes);
  }

  isRoot(node: SplitNode): boolean {
    return this.roots.get(node.bound) === node;
  }

  /** Whether a node's answer can still change a root's. */
  needs(node: SplitNode): boolean {
    return !node.isDecided && (node.parents.size > 0 || this.isRoot(node));
  }

  private setBranches(node: SplitNode, branches: Branch[]): void {
    const { predictor, orderByPlayouts, taskNodes } = this.context.engine;
    node.branches = branches;
    // Playouts judge better as they are given more nodes, so they are asked again sooner than a predictor is.
    const fewest = predictor ? LARGE_TASKS * taskNodes : taskNodes;
    // With neither, the order would be the same again.
    if (predictor || orderByPlayouts) node.reorderAt = REORDERING_GROWTH * Math.max(node.nodes, fewest);
    this.merge(node);
  }

  private branchesOf(parent: SplitNode, order: readonly OrderedMove[]): Branch[] {
    const { game } = this.context;
    const branches = new Map<SplitNode, Branch>();
    for (const { move, chance, nodes } of order) {
      const state = stateAfter(game, parent.state, move);
      const turnPasses = passesTurn(game, parent.state, state);
      const to = this.nodeFor(state, boundAfterMove(parent.bound, turnPasses));
      to.parents.add(parent);
      to.chance = chance !== undefined && turnPasses ? 1 - chance : chance;
      to.expectedNodes = nodes ?? to.expectedNodes;
      if (branches.has(to)) branches.get(to)?.twins.push(move);
      else branches.set(to, { move, twins: [], turnPasses, to });
    }
    return [...branches.values()];
  }

  private nodeFor(state: State, bound: number): SplitNode {
    const { game, books } = this.context;
    const key = `${bound} ${symmetricKeyOf(game, state)}`;
    const known = this.nodesByKey.get(key);
    if (known) return known;
    const node = new SplitNode(state, bound, key);
    node.bounds = reconcile(this.probe(node), books?.lookUp(state) ?? UNKNOWN);
    // A thread that searched it whole would take its own first move.
    node.mustSplit = !node.isDecided && this.steering.choosesFirstMoveOf(state);
    this.nodesByKey.set(key, node);
    return node;
  }

  private noteWorths(branches: readonly Branch[]): void {
    for (const branch of branches) {
      const worth = intersect(this.worths.get(branch.move) ?? UNKNOWN, worthOf(branch));
      for (const move of [branch.move, ...branch.twins]) this.worths.set(move, worth);
    }
  }

  /** Stops and forgets all that was wanted only for this node's sake. */
  private prune(node: SplitNode): void {
    node.stopTasks();
    for (const { to } of node.branches ?? []) {
      to.parents.delete(node);
      if (to.parents.size > 0) continue;
      this.nodesByKey.delete(to.key);
      for (const listener of this.listeners) listener.onDropped?.(to);
      this.prune(to);
    }
    node.branches = undefined;
  }

  private probe({ state, bound }: SplitNode): Bounds {
    return searchPosition(this.context.game, this.context.engine, state, bound, NO_NODES);
  }
}
