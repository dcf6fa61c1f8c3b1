// From a position to its children, and what is known of each without a search.
//
// A verdict is a proven minimum if it reaches the bound, and otherwise a proven maximum.

import { type Game, movesOf, type State } from "../../rules/games/game.js";
import { symmetricIdentityOf } from "../../rules/games/identity.js";
import { type Bounds, boundAfterMove, finalValue, WIN } from "../../rules/values/value.js";
import type { MoveOrder } from "./move-order.js";
import { Node } from "./node.js";
import type { Table } from "./table.js";
import { Words } from "./words.js";

/** Among more moves than this, looking at each child costs more than it adds to a game's own order. */
const MOST_TO_LOOK_AT = 24;

export class Expander {
  probes = 0;
  hits = 0;
  /** Only so that the compiler keeps the loads. */
  private fetched = 0;
  /** What any unfinished position is worth. It lasts at least one more ply, or has a margin within the game's limit. */
  readonly range: Bounds;
  /** The children at each depth. */
  private readonly pools: Node[][] = [];
  /** The move that last gave a cut-off at once, at each depth. */
  private readonly killers: number[] = [];

  constructor(
    private readonly game: Game,
    private readonly table: Table,
    private readonly order: MoveOrder,
  ) {
    const most = game.isForMargin ? (game.maxMargin as number) : WIN - 1;
    this.range = { min: 0 - most, max: most };
  }

  rootFor(state: State, bound: number): Node {
    return Object.assign(new Node(state), { bound, mover: this.game.toMove(state) });
  }

  keyed(node: Node): Node {
    if (node.isKeyed) return node;
    const { game } = this;
    if (game.key || game.symmetries) {
      const identity = symmetricIdentityOf(game, node.state);
      if (node.key === node.position) node.key = new Words(identity);
      else node.key.numbers.set(identity);
    }
    node.hash = node.key.hash();
    node.isKeyed = true;
    return node;
  }

  /** The verdict that the table has, if any. */
  recall(node: Node): number | undefined {
    if (this.isNearHorizon(node, 0)) return undefined;
    const { min, max } = this.table.read(this.keyed(node));
    this.probes++;
    if (min < node.bound && max >= node.bound) return undefined;
    this.hits++;
    return min >= node.bound ? min : max;
  }

  /** Leaves the children that need a search open and scored. It stops at one that gives a cut-off. */
  expand(node: Node, depth: number): void {
    const { game, order } = this;
    const legal = node.moves ?? movesOf(game, node.state);
    const ordered = this.isNearHorizon(node, 0) ? undefined : game.order?.(node.state, legal);
    const moves = ordered ?? legal;
    const isTrusted = ordered !== undefined && this.trustsOrder(node, moves.length);
    this.pools[depth] ??= [];
    this.killers[depth] ??= 0;
    node.children = this.pools[depth];
    node.open = node.searched = 0;
    node.best = -WIN;
    // Where one move has failed to a reply that ends the game, the others mostly fail to it too.
    const first = isTrusted ? 0 : Math.max(moves.indexOf(this.killers[depth]), 0);
    for (let turn = 0; turn < moves.length && node.best < node.bound; turn++) {
      let rank = turn <= first ? turn - 1 : turn;
      if (turn === 0) rank = first;
      node.children[node.open] ??= new Node(node.state);
      const child = node.children[node.open];
      child.reset(moves[rank], rank);
      this.settleOrKeep(node, child, isTrusted ? undefined : this.play(node, child));
    }
    if (node.best >= node.bound) this.killers[depth] = node.bestMove;
    if (node.best >= node.bound || isTrusted) return;
    // A move that ends the game is cheaper to find than an entry is, so the table comes second.
    const played = node.open;
    if (!this.isNearHorizon(node, 1)) this.fetchEntries(node);
    node.open = 0;
    for (let index = 0; index < played && node.best < node.bound; index++) {
      const child = node.children[index];
      node.children[index] = node.children[node.open];
      node.children[node.open] = child;
      this.settleOrKeep(node, child, this.recall(child));
    }
    if (node.best < node.bound && node.open > 1) order.score(node, !this.isNearHorizon(node, 1));
  }

  private fetchEntries({ children, open }: Node): void {
    for (let index = 0; index < open; index++) this.keyed(children[index]);
    for (let index = 0; index < open; index++) this.fetched ^= this.table.touch(children[index]);
  }

  /** Whether the moves are tried as the game orders them, each played only when its turn comes. */
  trustsOrder(node: Node, moves: number): boolean {
    return this.game.order !== undefined && (moves > MOST_TO_LOOK_AT || this.isNearHorizon(node, 1));
  }

  /** The verdict on a child, if that takes no search. */
  lookAt(node: Node, child: Node): number | undefined {
    return (child.isPlayed ? undefined : this.play(node, child)) ?? this.recall(child);
  }

  /** Makes a child's move. Gives a verdict if the game is over there, or the bound is out of range. */
  private play(node: Node, child: Node): number | undefined {
    const { game, range } = this;
    child.position.copy(node.position);
    game.play(child.state, child.move);
    child.isPlayed = true;
    child.mover = game.toMove(child.state);
    child.turnPasses = child.mover !== node.mover;
    child.bound = boundAfterMove(node.bound, child.turnPasses);
    const final = finalValue(game, child.state);
    if (final !== undefined) return final;
    if (child.bound > range.max) return range.max;
    return child.bound <= range.min ? range.min : undefined;
  }

  private settleOrKeep(node: Node, child: Node, verdict: number | undefined): void {
    if (verdict === undefined) node.open++;
    else node.settle(child, verdict);
  }

  /** Whether one ply, and so many more, settle a search for a quick win. That takes less than the table or an order would. */
  private isNearHorizon({ bound }: Node, plies: number): boolean {
    return bound >= WIN - 1 - plies || bound <= 2 - WIN + plies;
  }
}
