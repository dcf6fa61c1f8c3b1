import { Budget } from "../engines/budget.js";
import type { Engine } from "../engines/engine.js";
import { ArbreError } from "../errors.js";
import { type Game, moveText } from "../games/game.js";
import { emptyCellsOf } from "../games/line-game.js";
import { parsePosition } from "../notation/parse.js";
import { colourFrom, findingFrom } from "../search/colouring.js";
import { lookAhead, lookToDepth } from "../search/look-ahead.js";
import { quickSolve } from "../search/quick-solve.js";
import type { Controls } from "./controls.js";
import type { Report, RowReport, Task, TaskKind, Tasks } from "./tasks.js";

type Handlers = {
  [Kind in TaskKind]: (input: Tasks[Kind]["takes"], budget: Budget) => Tasks[Kind]["gives"];
};

function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

/** A worker's side of one thread. */
export class TaskRunner {
  private readonly handlers: Handlers = {
    ready: () => null,
    test: ({ state, bound, nodes }, budget) => {
      budget.limit = nodes;
      return this.engine.test(state, bound, budget);
    },
    quickSolve: ({ state, weak, nodes }, budget) => quickSolve(this.game, this.engine, state, weak, nodes, budget),
    colour: ({ state, nodes }, budget) => {
      budget.limit = nodes;
      const valueAt = colourFrom(this.game, state, budget);
      return valueAt ? findingFrom(this.game, state, valueAt) : null;
    },
    lookAhead: ({ state, ...reach }, budget) => lookAhead(this.game, this.engine, state, reach, budget),
    lookToDepth: ({ state, ...reach }, budget) => lookToDepth(this.game, state, reach, budget),
    rows: (input, budget) => this.tryRows(input, budget),
  };

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
    private readonly controls: Controls,
    private readonly thread: number,
  ) {}

  run<Kind extends TaskKind>({ kind, input }: Task<Kind>): Report<Kind> {
    const start = performance.now();
    const before = this.engine.tableUse();
    const budget = new Budget((nodes) => {
      this.controls.publishNodes(this.thread, nodes);
      this.controls.beat(this.thread);
      return !this.controls.isStopped(this.thread);
    });
    const output = this.handlers[kind](input, budget);
    const { probes, hits } = this.engine.tableUse();
    const seconds = secondsSince(start);
    return { output, work: { nodes: budget.nodes, seconds, probes: probes - before.probes, hits: hits - before.hits } };
  }

  private tryRows(
    { rows, read, weak, nodes, milliseconds }: Tasks["rows"]["takes"],
    budget: Budget,
  ): (RowReport | string)[] {
    const { engine } = this;
    const reports: (RowReport | string)[] = [];
    for (const row of rows) {
      const start = performance.now();
      const nodesBefore = budget.nodes;
      budget.deadline = start + milliseconds;
      try {
        const { game, state, text } = parsePosition(this.game, row, read);
        const { bounds, move } = quickSolve(game, engine, state, weak, nodes, budget);
        const isOver = game.result(state) !== undefined;
        const bestMove = move === undefined ? null : moveText(game, state, move);
        const work = [budget.nodes - nodesBefore, secondsSince(start)] as const;
        reports.push([
          text,
          game.toMove(state),
          isOver,
          emptyCellsOf(game, state),
          bounds.min,
          bounds.max,
          bestMove,
          ...work,
        ]);
        if ((bestMove === null && !isOver) || budget.nodes >= engine.taskNodes) break;
      } catch (error) {
        if (!(error instanceof ArbreError && error.code === "BAD_POSITION")) throw error;
        reports.push(error.message);
      }
    }
    return reports;
  }
}
