import { Meter } from "../engines/budget.js";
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
  [Kind in TaskKind]: (input: Tasks[Kind]["takes"], meter: Meter) => Tasks[Kind]["gives"];
};

function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

/** A worker's side of one lane. */
export class TaskRunner {
  private readonly handlers: Handlers = {
    ready: () => null,
    test: ({ state, bound, nodes }, meter) => {
      meter.limit = nodes;
      return this.engine.test(state, bound, meter);
    },
    quickSolve: ({ state, weak, nodes }, meter) => quickSolve(this.game, this.engine, state, weak, nodes, meter),
    colour: ({ state, nodes }, meter) => {
      meter.limit = nodes;
      const valueAt = colourFrom(this.game, state, meter);
      return valueAt ? findingFrom(this.game, state, valueAt) : null;
    },
    lookAhead: ({ state, ...reach }, meter) => lookAhead(this.game, this.engine, state, reach, meter),
    lookToDepth: ({ state, ...reach }, meter) => lookToDepth(this.game, state, reach, meter),
    rows: (input, meter) => this.tryRows(input, meter),
  };

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
    private readonly controls: Controls,
    private readonly lane: number,
  ) {}

  run<Kind extends TaskKind>({ kind, input }: Task<Kind>): Report<Kind> {
    const start = performance.now();
    const before = this.engine.tableUse();
    const meter = new Meter((nodes) => {
      this.controls.publishNodes(this.lane, nodes);
      this.controls.beat(this.lane);
      return !this.controls.isStopped(this.lane);
    });
    const output = this.handlers[kind](input, meter);
    const { probes, hits } = this.engine.tableUse();
    const seconds = secondsSince(start);
    return { output, work: { nodes: meter.nodes, seconds, probes: probes - before.probes, hits: hits - before.hits } };
  }

  private tryRows(
    { rows, read, weak, nodes, milliseconds }: Tasks["rows"]["takes"],
    meter: Meter,
  ): (RowReport | string)[] {
    const { engine } = this;
    const reports: (RowReport | string)[] = [];
    for (const row of rows) {
      const start = performance.now();
      const nodesBefore = meter.nodes;
      meter.deadline = start + milliseconds;
      try {
        const { game, state, text } = parsePosition(this.game, row, read);
        const { bounds, move } = quickSolve(game, engine, state, weak, nodes, meter);
        const isOver = game.result(state) !== undefined;
        const bestMove = move === undefined ? null : moveText(game, state, move);
        const work = [meter.nodes - nodesBefore, secondsSince(start)] as const;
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
        if ((bestMove === null && !isOver) || meter.nodes >= engine.sliceNodes) break;
      } catch (error) {
        if (!(error instanceof ArbreError && error.code === "BAD_POSITION")) throw error;
        reports.push(error.message);
      }
    }
    return reports;
  }
}
