import { Budget } from "../../engines/budget.js";
import type { Engine } from "../../engines/engine.js";
import { orderByMonteCarlo } from "../../engines/monte-carlo.js";
import { quickSolve } from "../../engines/quick-solve.js";
import { analyseAlone } from "../../engines/retrograde/analysis.js";
import { induce, withoutPause } from "../../engines/retrograde/induction.js";
import { PositionGraph } from "../../engines/retrograde/position-graph.js";
import { deepen, suggestAtDepth, suggestMove } from "../../engines/suggestions/suggestion.js";
import { Textbook } from "../../engines/textbook.js";
import { RecordMaker } from "../../engines/witnesses/records.js";
import { ArbreError } from "../../errors.js";
import { type Game, moveText, type State } from "../../rules/games/game.js";
import { emptyCellsOf, type LineGame } from "../../rules/games/line-game.js";
import type { ReadOptions } from "../../rules/notation/options.js";
import { notationOf } from "../../rules/notation/position.js";
import type { Controls } from "./controls.js";
import type { Lockstep } from "./lockstep.js";
import type { Report, RowInput, RowReport, Task, TaskKind, Tasks } from "./tasks.js";

type Handlers = {
  [Kind in TaskKind]: (input: Tasks[Kind]["takes"], budget: Budget) => Tasks[Kind]["gives"];
};

function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

/** Does the tasks of one thread. */
export class TaskRunner {
  private readonly handlers: Handlers = {
    ready: () => null,
    search: (input, budget) => this.search(input, budget),
    order: ({ state, bound, leastNodes, patience }, budget) => {
      const { predictor, orderByPlayouts } = this.engine;
      const own = budget.part(patience);
      const order = predictor
        ? orderByMonteCarlo(this.game, predictor, state, bound, leastNodes, own)
        : orderByPlayouts?.(state, bound, leastNodes, own);
      return budget.isInterrupted ? undefined : order;
    },
    solve: ({ state, weak }, budget) => quickSolve(this.game, this.engine, state, weak, budget),
    retrograde: ({ state }, budget) => analyseAlone(this.game, this.engine, state, budget, this.graphBytes) ?? null,
    expandGraph: ({ memory, from, to }, budget) => new PositionGraph(this.game, memory).expand(from, to, budget),
    enlargeGraph: (memory, budget) => new PositionGraph(this.game, memory).enlarged(budget),
    induce: ({ stretches, size }, budget) => withoutPause(induce(stretches, size, budget)),
    suggest: ({ method, ...wanted }, budget) => {
      if (method === "best") return suggestMove(this.game, this.engine, wanted, budget);
      if (method === "atDepth") return suggestAtDepth(this.game, wanted, budget);
      return deepen(this.game, wanted, method.among, budget);
    },
    textbook: ({ search, state }, budget) => {
      const textbook = new Textbook(this.game, budget);
      return { value: textbook.run(search, state), visited: textbook.visited };
    },
    records: (wanted, budget) => new RecordMaker(this.game as LineGame, this.engine, wanted, budget).make(),
    rows: (input, budget) => this.tryRows(input, budget),
  };

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
    private readonly controls: Controls,
    private readonly thread: number,
    private readonly graphBytes: number,
    private readonly lockstep?: Lockstep,
  ) {}

  run<Kind extends TaskKind>({ kind, input, limits }: Task<Kind>): Report<Kind> {
    const start = performance.now();
    const before = this.engine.tableUse();
    const keepPace = this.lockstep?.pacer(this.thread);
    const budget = new Budget(limits, (nodes) => {
      keepPace?.(nodes);
      this.controls.publishNodes(this.thread, nodes);
      this.controls.beat(this.thread);
      return !this.controls.isStopped(this.thread);
    });
    const output = this.handlers[kind](input, budget);
    keepPace?.(budget.nodes);
    const { probes, hits } = this.engine.tableUse();
    const seconds = secondsSince(start);
    return { output, work: { nodes: budget.nodes, seconds, probes: probes - before.probes, hits: hits - before.hits } };
  }

  private search(input: Tasks["search"]["takes"], budget: Budget): Tasks["search"]["gives"] {
    const { engine } = this;
    const { state, bound, varies, inThreatSpace } = input;
    if (inThreatSpace && engine.searchThreatSpace) return { bounds: engine.searchThreatSpace(state, bound, budget) };
    engine.vary(varies ? this.thread + 1 : 0);
    const bounds = engine.search(state, bound, budget);
    engine.vary(0);
    return { bounds };
  }

  private readRow(row: RowInput, read: ReadOptions): { game: Game; state: State; text: string } {
    if (typeof row !== "string") return { ...row, game: notationOf(this.game, row).game };
    const notation = notationOf(this.game, read);
    const played = notation.read(row, read);
    return { game: notation.game, state: played.state, text: notation.write(played) };
  }

  private tryRows(
    { rows, read, weak, rowLimits, tasks }: Tasks["rows"]["takes"],
    budget: Budget,
  ): (RowReport | string)[] {
    const reports: (RowReport | string)[] = [];
    for (const row of rows) {
      const start = performance.now();
      const own = budget.part(rowLimits);
      try {
        const { game, state, text } = this.readRow(row, read);
        const { bounds, move } = quickSolve(game, this.engine, state, weak, own);
        const isOver = game.result(state) !== undefined;
        const isFinished = isOver || move !== undefined;
        const bestMove = move === undefined ? null : moveText(game, state, move);
        const empties = emptyCellsOf(game, state);
        reports.push([
          text,
          game.toMove(state),
          isOver,
          empties,
          bounds.min,
          bounds.max,
          bestMove,
          own.nodes,
          secondsSince(start),
          isFinished ? null : state,
        ]);
        if (!isFinished || budget.nodes >= tasks * this.engine.taskNodes) break;
      } catch (error) {
        if (!(error instanceof ArbreError && error.code === "BAD_POSITION")) throw error;
        reports.push(error.message);
      }
    }
    return reports;
  }
}
