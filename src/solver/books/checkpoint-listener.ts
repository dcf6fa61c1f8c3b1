// What a checkpoint takes from a solve's graph.

import type { Graph, GraphListener } from "../../parallel/coordinator/graph.js";
import type { SplitNode } from "../../parallel/coordinator/split-node.js";
import type { Bounds } from "../../rules/values/value.js";
import type { BookSet } from "./book-set.js";

/** As a record's cost, this has it kept however cheap it was. */
const ALWAYS = Infinity;

export class CheckpointListener implements GraphListener {
  /** For each node, the work on it and beneath it that no lasting record accounts for. */
  private readonly unrecorded = new WeakMap<SplitNode, number>();
  private readonly recorded = new WeakSet<SplitNode>();

  constructor(
    private readonly books: BookSet,
    private readonly graph: Graph,
  ) {}

  onWork([node]: readonly SplitNode[], nodes: number): void {
    this.addWork(node, nodes);
  }

  onDecided(node: SplitNode): void {
    const { books } = this;
    // A finished checkpoint needs these to name a best move.
    if (this.graph.isRoot(node)) for (const { to } of node.branches ?? []) books.offer(to.state, to.bounds, ALWAYS);
    const nodes = this.unrecorded.get(node) ?? 0;
    if (books.offer(node.state, node.bounds, nodes)) this.recorded.add(node);
    else for (const parent of node.parents) this.addWork(parent, nodes);
  }

  /** The open nodes above a lasting record get bookmarks, so that a resumed solve goes back to them. */
  onMerged(node: SplitNode): void {
    const above = new Set(this.recorded.has(node) ? node.parents : []);
    for (const ancestor of above) {
      if (!this.graph.needs(ancestor) || this.graph.isRoot(ancestor)) continue;
      this.books.bookmark(ancestor.state);
      for (const parent of ancestor.parents) above.add(parent);
    }
  }

  onDropped({ state }: SplitNode): void {
    this.books.release(state);
  }

  onBounds(bounds: Bounds): void {
    this.books.offer(this.graph.state, bounds, ALWAYS);
  }

  private addWork(node: SplitNode, nodes: number): void {
    this.unrecorded.set(node, (this.unrecorded.get(node) ?? 0) + nodes);
  }
}
