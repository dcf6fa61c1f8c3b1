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

/** The solves of one solver share a colouring, since they mostly reach the same positions. */
export class Colourer {
  private shared?: SharedColouring;
  /** For each search, the nodes of deepening that colouring has had its turn for. */
  private readonly matched = new WeakMap<Search, number>();

  constructor(
    private readonly context: Context,
    private readonly dispatcher: Dispatcher,
  ) {}

  forget(): void {
    this.shared = undefined;
  }

  turnsFor(state: State, search: Search): ColouringTurns {
    const { game, graphBytes } = this.context;
    const alone = this.turnsAlone(state, search);
    return game instanceof PopOut || graphBytes === undefined
      ? alone
      : this.sharedTurns(state, search, alone, graphBytes);
  }

  /** One thread tries the whole graph, with four times the nodes at each turn. PopOut's has a far quicker way of its own. */
  private turnsAlone(state: State, search: Search): ColouringTurns {
    let due = 0;
    const take = async (isLast: boolean): Promise<Finding | undefined> => {
      if (!isLast && search.nodes < due) return undefined;
      const share = this.context.game instanceof PopOut || due === 0 ? 1 / 8 : 2;
      const limits = { nodes: isLast ? Infinity : Math.ceil(share * search.nodes) + 1 };
      const finding = await runAlone(this.dispatcher, search, { kind: "colour", input: { state }, limits });
      due = 4 * search.nodes;
      return finding ?? undefined;
    };
    return { nodesToDeepen: () => Infinity, take };
  }

  private sharedTurns(state: State, search: Search, alone: ColouringTurns, maxBytes: number): ColouringTurns {
    const { matched } = this;
    const shortest = HEAD_START * this.context.engine.taskNodes;
    let own: SharedColouring | undefined;
    let [hasTriedAlone, giveUpAt] = [false, Infinity];

    const join = (): SharedColouring => {
      if (!this.shared?.users || this.shared.isOver)
        this.shared = new SharedColouring(this.context.game, this.dispatcher, maxBytes);
      this.shared.addRoot(state, search);
      return this.shared;
    };

    const take = async (isLast: boolean): Promise<Finding | undefined> => {
      // A small graph need not wait for the head start, or for a vast one that others have begun.
      const known = this.shared?.findingFor(state) ?? (hasTriedAlone ? undefined : await alone.take(false));
      hasTriedAlone = true;
      if (known || (!isLast && search.nodes < shortest)) return known;
      own ??= join();
      const [start, owed] = [own.expanded, search.nodes - (matched.get(search) ?? 0)];
      while (!own.isOver && !search.isStopped && (isLast || own.expanded - start < owed * positionsANode(own.growth)))
        await search.race(own.advance(search));
      matched.set(search, search.nodes);
      if (own.obstacle && own.searches.size > 1) {
        // The fault may lie with another call's position, so this one gets a share of the memory to itself.
        own = new SharedColouring(this.context.game, this.dispatcher, maxBytes / this.dispatcher.pool.threads);
        own.addRoot(state, search);
      } else if (own.obstacle) {
        search.reason = `no quick win was found, and a draw cannot be proven: ${own.obstacle}`;
        // Deepening has no end of its own. Short of a limit, it gets as much again as all the work so far.
        if (!search.isLimited) giveUpAt = Math.min(giveUpAt, 2 * search.nodes);
        return undefined;
      }
      const finding = own.findingFor(state);
      // It came too late for this colouring, and begins another.
      if (own.isOver && !finding) own = undefined;
      return finding ?? (isLast && !search.isStopped ? take(true) : undefined);
    };

    return {
      take,
      nodesToDeepen: () =>
        Math.max(0, Math.min(Math.max(shortest, Math.ceil(search.nodes / 16)), giveUpAt - search.nodes)),
      end: () => {
        if (own) own.users--;
        if (own?.users === 0 && !own.isOver && this.shared === own) this.forget();
      },
    };
  }
}
