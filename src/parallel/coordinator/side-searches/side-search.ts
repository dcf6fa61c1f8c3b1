import type { Finding } from "../../../engines/quick-solve.js";
import type { Graph } from "../graph.js";
import type { Search } from "../search.js";
import type { Team } from "../team.js";

/** The solve that a side search helps. */
export interface Solve {
  readonly graph: Graph;
  readonly team: Team;
  readonly search: Search;
  readonly weak: boolean;
}

/** Another way to prove something of a position, which takes turns with the main search. tuning.ts has their shares. */
export interface SideSearch {
  /** The nodes that it is owed once the main search has had so many. */
  owed(mainNodes: number): number;
  /** Spends about so many, and narrows the graph by what it proves. If it gives a finding, that ends the solve. */
  step(nodes: number): Promise<Finding | undefined>;
  end?(): void;
}
