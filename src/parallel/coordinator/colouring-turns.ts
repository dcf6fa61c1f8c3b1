// Where play can cycle, deepening finds wins and only colouring finds draws. They take turns, so that neither can hold up an
// answer that the other has.

import type { Finding } from "../../engines/quick-solve.js";
import type { State } from "../../rules/games/game.js";
import { PopOut } from "../../rules/games/popout.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import type { Context } from "./graph.js";
import type { Search } from "./search.js";
import { SharedColouring } from "./shared-colouring.js";
import { runAlone } from "./whole-task.js";

/** In the engine's `taskNodes`: deepening's start, in which it finds the quick wins, and its shortest turn. */
const HEAD_START = 2;

/** One solve's dealings with colouring. */
export interface ColouringTurns {
  /** The nodes that deepening may take before the next turn. At 0 it is to give up. */
  nodesToDeepen(): number;
  /** @param isLast whether deepening can tell no more */
  take(isLast: boolean): Promise<Finding | undefined>;
  end?(): void;
}

/** The faster a graph still grows, the further off is its end. One that has begun to close gets all the time. */
function positionsANode(growth: number): number {
  return growth <= 1 ? Infinity : Math.max(4 / (growth - 1), 0.25);
}

/** One thread tries the whole graph, with four times the nodes at each turn. PopOut's has a far quicker way of its own. */
class LoneTurns implements ColouringTurns {
  private due = 0;

  constructor(
    protected readonly colourer: Colourer,
    protected readonly state: State,
    protected readonly search: Search,
  ) {}

  nodesToDeepen(): number {
    return Infinity;
  }

  async take(isLast: boolean): Promise<Finding | undefined> {
    const { colourer, state, search } = this;
    if (!isLast && search.nodes < this.due) return undefined;
    const share = colourer.context.game instanceof PopOut || this.due === 0 ? 1 / 8 : 2;
    const limits = { nodes: isLast ? Infinity : Math.ceil(share * search.nodes) + 1 };
    const finding = await runAlone(colourer.dispatcher, search, "colour", { state }, limits);
    this.due = 4 * search.nodes;
    return finding ?? undefined;
  }
}

/** All threads colour one graph, after one lone try. */
class SharedTurns extends LoneTurns {
  private readonly shortest = HEAD_START * this.colourer.context.engine.taskNodes;
  private own?: SharedColouring;
  private hasTriedAlone = false;
  private giveUpAt = Infinity;

  override nodesToDeepen(): number {
    const { nodes } = this.search;
    return Math.max(0, Math.min(Math.max(this.shortest, Math.ceil(nodes / 16)), this.giveUpAt - nodes));
  }

  override async take(isLast: boolean): Promise<Finding | undefined> {
    const { colourer, state, search } = this;
    // A small graph need not wait for the head start, or for a vast one that others have begun.
    const known = colourer.shared?.findingFor(state) ?? (this.hasTriedAlone ? undefined : await super.take(false));
    this.hasTriedAlone = true;
    if (known || (!isLast && search.nodes < this.shortest)) return known;

    let own = await this.advance(isLast);
    if (own.obstacle && own.searches.size > 1) {
      // The fault may lie with another call's position, so this one gets a share of the memory to itself.
      own = this.own = colourer.begin(1 / colourer.dispatcher.pool.threads);
      own.addRoot(state, search);
    } else if (own.obstacle) {
      search.reason = `no quick win was found, and a draw cannot be proven: ${own.obstacle}`;
      // Deepening has no end of its own. Short of a limit, it gets as much again as all the work so far.
      if (!search.isLimited) this.giveUpAt = Math.min(this.giveUpAt, 2 * search.nodes);
      return undefined;
    }
    const finding = own.findingFor(state);
    // It came too late for this colouring, and begins another.
    if (own.isOver && !finding) this.own = undefined;
    return finding ?? (isLast && !search.isStopped ? this.take(true) : undefined);
  }

  end(): void {
    const { own, colourer } = this;
    if (own) own.users--;
    if (own?.users === 0 && !own.isOver && colourer.shared === own) colourer.forget();
  }

  /** Gives the colouring what deepening has had since the last turn. */
  private async advance(isLast: boolean): Promise<SharedColouring> {
    const { colourer, search } = this;
    this.own ??= colourer.join(this.state, search);
    const { own } = this;
    const [start, owed] = [own.expanded, search.nodes - (colourer.matched.get(search) ?? 0)];
    while (!own.isOver && !search.isStopped && (isLast || own.expanded - start < owed * positionsANode(own.growth)))
      await search.race(own.advance(search));
    colourer.matched.set(search, search.nodes);
    return own;
  }
}

/** The solves of one solver share a colouring, since they mostly reach the same positions. */
export class Colourer {
  shared?: SharedColouring;
  /** For each search, the nodes of deepening that colouring has had its turn for. */
  readonly matched = new WeakMap<Search, number>();

  constructor(
    readonly context: Context,
    readonly dispatcher: Dispatcher,
  ) {}

  forget(): void {
    this.shared = undefined;
  }

  turnsFor(state: State, search: Search): ColouringTurns {
    const { game, graphBytes } = this.context;
    return new (game instanceof PopOut || graphBytes === undefined ? LoneTurns : SharedTurns)(this, state, search);
  }

  /** A new colouring, with this share of the memory. */
  begin(share: number): SharedColouring {
    return new SharedColouring(this.context.game, this.dispatcher, share * (this.context.graphBytes ?? 0));
  }

  join(state: State, search: Search): SharedColouring {
    if (!this.shared?.users || this.shared.isOver) this.shared = this.begin(1);
    this.shared.addRoot(state, search);
    return this.shared;
  }
}
