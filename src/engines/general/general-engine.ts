import { ArbreError } from "../../errors.js";
import { type Game, orderedMovesOf, type State } from "../../rules/games/game.js";
import { identityOf } from "../../rules/games/identity.js";
import { type Bounds, decides, intersect, valueOfMove } from "../../rules/values/value.js";
import { type Budget, NO_NODES } from "../budget.js";
import type { Engine, OrderedMove } from "../engine.js";
import { BusyMarks } from "./busy-marks.js";
import { Expander } from "./expander.js";
import { MoveOrder } from "./move-order.js";
import { Node } from "./node.js";
import { PlayoutOrder } from "./playout-order.js";
import { Policy } from "./policy.js";
import { marksIn, policyIn, recordsIn, type SharedTable, trialsIn } from "./shared-table.js";
import { Table } from "./table.js";

export const MAX_DEPTH = 4000;
/** How often a thread looks whether another has decided a position above it. */
const NODES_A_LOOK_UP = 64;
/** Playouts order a node's moves once it has taken so many nodes, and again each time that it has grown by this factor. */
const REORDERING = { nodes: 60, growth: 4, nodesBetweenChecks: 32 };
/** To leave a move loses work. So its rival must lead by this much of a score, for each doubling of that work. */
const LOYALTY = 0.1;
/** Few enough that a slow game still hears a stop. */
const NODES_A_GRANT = 16;
/** This puts a busy move after all that are free. */
const BUSY_PENALTY = 1e6;

export function refuseEndlessPlay(): never {
  throw new ArbreError(
    "BAD_GAME",
    `a line of play is over ${MAX_DEPTH} plies long: if positions can recur, the game must declare cycles: true`,
  );
}

/**
 * Null-window alpha-beta for any Game. Its only cut-offs besides alpha-beta's are by distance and by the largest
 * margin, so a search for "wins within n plies" ends after n, and is sound even where play can cycle.
 */
export class GeneralEngine implements Engine {
  readonly taskNodes = 16_384;
  readonly sharesWork: boolean;
  private readonly table: Table;
  private readonly order: MoveOrder;
  private readonly playoutOrder: PlayoutOrder;
  private readonly expander: Expander;
  private readonly marks?: BusyMarks;
  /** The line of play. It is a stack of the search's own, since a thread's may not hold the longest. */
  private readonly line: Node[] = [];
  private budget = NO_NODES;
  /** The nodes so far, and those that the budget has granted and are not yet spent. */
  private nodes = 0;
  private granted = 0;
  /** The seed that `vary` gave. */
  private variation = 0;

  constructor(
    private readonly game: Game,
    shared: SharedTable,
    thread = 0,
  ) {
    this.sharesWork = shared.threads > 1;
    this.table = new Table(shared.memory.buffer, shared.tableBytes, identityOf(game, game.start()).byteLength);
    this.order = new MoveOrder(game, recordsIn(shared), new Policy(policyIn(shared, thread), game.start().length));
    this.playoutOrder = new PlayoutOrder(game, trialsIn(shared));
    this.expander = new Expander(game, this.table, this.order);
    if (this.sharesWork) this.marks = new BusyMarks(marksIn(shared));
  }

  orderedMoves(state: State, bound: number): number[] {
    return this.orderFor(state, bound).map(({ move }) => move);
  }

  /** The coordinator counts no nodes for a root, whose first attempt came before it was split. All the nodes so far stand in. */
  readonly orderByPlayouts = (state: State, bound: number, nodes: number, budget: Budget): OrderedMove[] =>
    this.orderFor(state, bound, (root) => this.playoutOrder.score(root, root.children, nodes || this.nodes, budget));

  search(state: State, bound: number, budget: Budget): Bounds {
    const root = this.expander.rootFor(state, bound);
    const known = intersect(this.expander.range, this.table.read(this.expander.keyed(root)));
    if (decides(known, bound)) return known;
    this.budget = budget;
    try {
      const verdict = this.alphaBeta(root);
      return verdict === undefined ? known : intersect(known, this.boundsFrom(verdict, bound));
    } finally {
      this.backUpTo(0);
      budget.refund(this.granted);
      this.granted = 0;
    }
  }

  vary(seed: number): void {
    this.variation = seed;
  }

  remember(state: State, bounds: Bounds): void {
    this.table.write(this.expander.keyed(new Node(state)), bounds, this.taskNodes);
  }

  tableUse(): { probes: number; hits: number } {
    return { probes: this.expander.probes, hits: this.expander.hits };
  }

  private orderFor(state: State, bound: number, scoreByPlayouts?: (root: Node) => void): OrderedMove[] {
    const { expander, order } = this;
    const root = expander.rootFor(state, bound);
    const [passing, failing]: OrderedMove[][] = [[], []];
    for (const [rank, move] of orderedMovesOf(this.game, state).entries()) {
      const child = new Node(state);
      child.reset(move, rank);
      const verdict = expander.lookAt(root, child);
      if (verdict === undefined) root.open = root.children.push(child);
      else (valueOfMove(verdict, child.turnPasses) >= bound ? passing : failing).push({ move });
    }
    if (!expander.trustsOrder(root, root.open)) order.score(root, true);
    if (root.open > 1 && this.playoutOrder.helpsWith(root)) scoreByPlayouts?.(root);
    const open = root.children.sort((a, b) => b.score - a.score);
    return [...passing, ...open.map(({ move, chance }) => (chance > 0 ? { move, chance } : { move })), ...failing];
  }

  /** The verdict on `root`, or undefined if the search was stopped. */
  private alphaBeta(root: Node): number | undefined {
    const { line, expander } = this;
    const known = expander.recall(root);
    if (known !== undefined || !this.enter(root)) return known;
    while (true) {
      const node = line[line.length - 1];
      if (node.best < node.bound && node.open > 0) {
        const child = this.takeBest(node);
        // Its elder siblings may have settled it by transposition.
        const verdict = expander.lookAt(node, child);
        if (verdict !== undefined) node.settle(child, verdict);
        else if (!this.enter(child)) return undefined;
        continue;
      }
      const nodes = this.nodes - node.nodesBefore;
      // A position that took one node is quicker to search again than to store.
      if (node.isKeyed && nodes > 1) this.table.write(node, this.boundsFrom(node.best, node.bound), nodes);
      this.backUpTo(line.length - 1);
      if (line.length === 0) return node.best;
      const parent = line[line.length - 1];
      parent.settle(node, node.best);
      const isCutOff = parent.best >= parent.bound;
      this.order.learn(parent, node, isCutOff, nodes);
      if (isCutOff && parent.searched > 1)
        this.playoutOrder.judge(parent, parent.firstSearched, node, this.nodes, this.budget);
    }
  }

  /** Puts a position on the line, unless the search must stop. */
  private enter(node: Node): boolean {
    const { line } = this;
    this.granted ||= this.budget.grant(NODES_A_GRANT);
    if (this.granted === 0) return false;
    this.granted--;
    if (line.length > MAX_DEPTH) refuseEndlessPlay();
    node.nodesBefore = this.nodes++;
    node.reorderAt = this.nodes + REORDERING.nodes;
    node.wasReordered = false;
    this.marks?.add(node, 1);
    this.expander.expand(node, line.push(node));
    if (this.marks && this.variation === 0 && this.nodes % NODES_A_LOOK_UP === 0) this.leaveWhatIsMoot();
    if (this.nodes % REORDERING.nodesBetweenChecks === 0) this.reorderOutgrown();
    return true;
  }

  /**
   * The most promising open child. The first move will probably make the others needless, so all threads take it.
   * Once it has failed they will probably all be needed, and a thread passes over those that others are in.
   */
  private takeBest(node: Node): Node {
    const { children } = node;
    const isFirstMove = node.searched++ === 0;
    const marks = isFirstMove || this.variation > 0 ? undefined : this.marks;
    let best = 0;
    let bestScore = -Infinity;
    for (let index = 0; index < node.open; index++) {
      const isPutOff = this.variation > 1 ? this.putsOff(children[index], isFirstMove) : marks?.isBusy(children[index]);
      const score = children[index].score - (isPutOff ? BUSY_PENALTY : 0);
      if (score <= bestScore) continue;
      best = index;
      bestScore = score;
    }
    const child = children[best];
    if (isFirstMove) node.firstSearched = child;
    children[best] = children[--node.open];
    children[node.open] = child;
    return child;
  }

  /** Has playouts order the moves of each node on the line that has grown enough. It leaves a move for one that looks better. */
  private reorderOutgrown(): void {
    const { line, playoutOrder } = this;
    for (let depth = 0; depth < line.length - 1; depth++) {
      const node = line[depth];
      if (this.nodes < node.reorderAt || node.open === 0 || !playoutOrder.helpsWith(node)) continue;
      const nodes = this.nodes - node.nodesBefore;
      node.reorderAt = node.nodesBefore + REORDERING.growth * nodes;
      node.wasReordered = true;
      const current = line[depth + 1];
      const children = node.children.slice(0, node.open + 1);
      playoutOrder.score(node, children, nodes, this.budget);
      const loyalty = LOYALTY * Math.log2(1 + (this.nodes - current.nodesBefore) / REORDERING.nodes);
      if (children.every(({ score }) => score <= current.score + loyalty)) continue;
      this.backUpTo(depth + 1);
      node.open++;
    }
  }

  /** Under Lazy SMP, every thread but the first puts off one first move in eight, and half of the later ones. */
  private putsOff({ hash }: Node, isFirstMove: boolean): boolean {
    return Math.imul(hash + this.variation, 0x9e3779b1) >>> (isFirstMove ? 29 : 31) === 0;
  }

  /** Backs up to the highest position on the line that another thread has decided, and takes that verdict. */
  private leaveWhatIsMoot(): void {
    for (const [depth, node] of this.line.entries()) {
      const verdict = this.expander.recall(node);
      if (verdict === undefined) continue;
      this.backUpTo(depth + 1);
      node.best = verdict;
      node.open = 0;
    }
  }

  private backUpTo(length: number): void {
    while (this.line.length > length) {
      const node = this.line.pop() as Node;
      this.marks?.add(node, -1);
    }
  }

  private boundsFrom(verdict: number, bound: number): Bounds {
    const { min, max } = this.expander.range;
    return verdict >= bound ? { min: verdict, max } : { min, max: verdict };
  }
}
