import { Budget } from "../../engines/budget.js";
import { colourFrom, findingFrom, nearbyDraw } from "../../engines/colouring/colouring.js";
import { induce, withoutPause } from "../../engines/colouring/induction.js";
import { PositionGraph } from "../../engines/colouring/position-graph.js";
import type { Engine } from "../../engines/engine.js";
import { quickSolve } from "../../engines/quick-solve.js";
import { deepen, suggestAtDepth, suggestMove } from "../../engines/suggestions/suggestion.js";
import { Textbook } from "../../engines/textbook.js";
import { rankWithTrials } from "../../engines/trials.js";
import { RecordMaker } from "../../engines/witnesses/records.js";
import { ArbreError } from "../../errors.js";
import { type Game, moveText, type State } from "../../rules/games/game.js";
import { emptyCellsOf, type LineGame } from "../../rules/games/line-game.js";
import { PopOut } from "../../rules/games/popout.js";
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
    test: ({ state, bound, varies }, budget) => {
      this.engine.vary(varies ? this.thread + 1 : 0);
      const bounds = this.engine.test(state, bound, budget);
      this.engine.vary(0);
      return bounds;
    },
    testWithJournal: ({ state, bound }, budget) => {
      this.engine.beginJournal?.();
      return { bounds: this.engine.test(state, bound, budget), journal: this.engine.endJournal?.() };
    },
    rank: ({ state, bound, leastNodes, patience }, budget) => {
      const ranking = rankWithTrials(this.game, this.engine, state, bound, leastNodes, budget.part(patience));
      return budget.isInterrupted ? undefined : ranking;
    },
    hunt: ({ state, bound }, budget) => this.engine.hunt?.(state, bound, budget),
    quickSolve: ({ state, weak }, budget) => quickSolve(this.game, this.engine, state, weak, budget),
    colour: ({ state }, budget) => {
      // The general engine finds such draws by itself, but the kernel asks only for wins.
      const draw = this.game instanceof PopOut && nearbyDraw(this.game, this.engine, state, budget);
      if (draw) return draw;
      const valueAt = withoutPause(colourFrom(this.game, state, budget, this.graphBytes));
      return valueAt ? findingFrom(this.game, state, valueAt) : null;
    },
    expandGraph: ({ memory, from, to }, budget) => new PositionGraph(this.game, memory).expand(from, to, budget),
    enlargeGraph: (memory, budget) => new PositionGraph(this.game, memory).enlarged(budget),
    induce: ({ stretches, size }, budget) => withoutPause(induce(stretches, size, budget)),
    suggestMove: (wanted, budget) => suggestMove(this.game, this.engine, wanted, budget),
    suggestAtDepth: (wanted, budget) => suggestAtDepth(this.game, wanted, budget),
    deepen: (wanted, budget) => deepen(this.game, wanted, wanted.moves, budget),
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

  private readRow(row: RowInput, read: ReadOptions): { game: Game; state: State; text: string } {
    if (typeof row !== "string") return { ...row, game: notationOf(this.game, row).game };
    const notation = notationOf(this.game, read);
    const played = notation.read(row, read);
    return { game: notation.game, state: played.state, text: notation.write(played) };
  }

  private tryRows({ rows, read, weak, rowLimits }: Tasks["rows"]["takes"], budget: Budget): (RowReport | string)[] {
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
        if (!isFinished || budget.nodes >= this.engine.taskNodes) break;
      } catch (error) {
        if (!(error instanceof ArbreError && error.code === "BAD_POSITION")) throw error;
        reports.push(error.message);
      }
    }
    return reports;
  }
}
