import { ArbreError } from "../../errors.js";
import { type Game, orderedMovesOf, type State } from "../../rules/games/game.js";
import { identityOf, symmetricIdentityOf } from "../../rules/games/identity.js";
import { type Bounds, decides, intersect, valueOfMove } from "../../rules/values/value.js";
import { type Budget, NO_NODES } from "../budget.js";
import type { Engine } from "../engine.js";
import { BusyMarks } from "./busy-marks.js";
import { Expander } from "./expander.js";
import { MoveOrder } from "./move-order.js";
import { Node } from "./node.js";
import { marksIn, recordsIn, type SharedTable } from "./shared-table.js";
import { Table } from "./table.js";

export const MAX_DEPTH = 4000;
/** How often a thread looks whether another has decided a position above it. */
const NODES_A_LOOK_UP = 64;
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
  private readonly expander: Expander;
  private readonly marks?: BusyMarks;
  /** The line of play. It is a stack of the search's own, since a thread's may not hold the longest. */
  private readonly line: Node[] = [];
  private budget = NO_NODES;
  private variation = 0;

  constructor(
    private readonly game: Game,
    shared: SharedTable,
  ) {
    this.sharesWork = shared.sharesWork;
    this.table = new Table(shared.memory.buffer, shared.tableBytes, identityOf(game, game.start()));
    this.order = new MoveOrder(game, recordsIn(shared));
    this.expander = new Expander(game, this.table, this.order);
    if (shared.sharesWork) this.marks = new BusyMarks(marksIn(shared));
  }

  orderedMoves(state: State, bound: number): number[] {
    const { expander, order } = this;
    const root = expander.rootFor(state, bound);
    const [passing, failing]: number[][] = [[], []];
    for (const [rank, move] of orderedMovesOf(this.game, state).entries()) {
      const child = new Node(state.slice());
      child.reset(move, rank);
      const verdict = expander.lookAt(root, child);
      if (verdict === undefined) root.open = root.children.push(child);
      else (valueOfMove(verdict, child.turnPasses) >= bound ? passing : failing).push(move);
    }
    if (!expander.trustsOrder(root, root.open)) order.score(root, true);
    return [...passing, ...root.children.sort((a, b) => b.score - a.score).map(({ move }) => move), ...failing];
  }

  search(state: State, bound: number, budget: Budget): Bounds {
    const known = intersect(this.expander.range, this.table.read(symmetricIdentityOf(this.game, state)));
    if (decides(known, bound)) return known;
    this.budget = budget;
    try {
      const verdict = this.alphaBeta(this.expander.rootFor(state, bound));
      return verdict === undefined ? known : intersect(known, this.boundsFrom(verdict, bound));
    } finally {
      this.backUpTo(0);
    }
  }

  vary(seed: number): void {
    this.variation = seed;
  }

  remember(state: State, bounds: Bounds): void {
    this.table.write(symmetricIdentityOf(this.game, state), bounds, this.taskNodes);
  }

  tableUse(): { probes: number; hits: number } {
    return { probes: this.expander.probes, hits: this.expander.hits };
  }

  /** The verdict on `root`, or undefined if the search was stopped. */
  private alphaBeta(root: Node): number | undefined {
    const { line, budget, expander } = this;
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
      const nodes = budget.nodes - node.nodesBefore;
      if (node.identity && !node.isPlain)
        this.table.write(node.identity, this.boundsFrom(node.best, node.bound), nodes);
      this.backUpTo(line.length - 1);
      if (line.length === 0) return node.best;
      const parent = line[line.length - 1];
      parent.settle(node, node.best);
      this.order.learn(parent, node, parent.best >= parent.bound, nodes);
    }
  }

  /** Puts a position on the line, unless the search must stop. */
  private enter(node: Node): boolean {
    const { line, budget } = this;
    if (budget.grant(1) === 0) return false;
    if (line.length > MAX_DEPTH) refuseEndlessPlay();
    node.nodesBefore = budget.nodes - 1;
    this.marks?.add(node, 1);
    this.expander.expand(node, line.push(node));
    if (this.marks && this.variation === 0 && budget.nodes % NODES_A_LOOK_UP === 0) this.leaveWhatIsMoot();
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
      const isLeft = this.variation > 1 ? this.putsOff(children[index], isFirstMove) : marks?.isBusy(children[index]);
      const score = children[index].score - (isLeft ? BUSY_PENALTY : 0);
      if (score <= bestScore) continue;
      best = index;
      bestScore = score;
    }
    const child = children[best];
    children[best] = children[--node.open];
    children[node.open] = child;
    return child;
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
