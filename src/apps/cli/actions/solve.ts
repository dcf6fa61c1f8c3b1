import type { Position, SolveResult } from "../../../index.js";
import { counted, formatBoard, formatFields, formatLine, formatOutcome, formatRate } from "../../views/words.js";
import { print } from "../output.js";
import { OutputFile } from "../output-file.js";
import { type SearchFlags, withSolver } from "../searching.js";
import { subjectOf } from "../subject.js";
import { Trace } from "../trace.js";
import { valueFields, workField } from "../views/result.js";

export async function run(
  argument: string | undefined,
  flags: SearchFlags & { pv?: boolean; trace?: string },
): Promise<void> {
  const { position, options } = await subjectOf(argument, flags);
  const [file, trace] = flags.trace === undefined ? [] : [new OutputFile(flags.trace), new Trace()];
  const result = await withSolver(options, (solver, all) => solver.solve(position, { ...all, onTask: trace?.add }));
  if (flags.json) print(JSON.stringify(result));
  else printResult(position, result);
  await file?.write(`${JSON.stringify(trace)}\n`);
}

function printResult(position: Position, result: SolveResult): void {
  print(`${formatBoard(position)}\n${formatOutcome(position, result)}\n`);
  print(
    formatFields([
      ...valueFields(result),
      ["Best line", result.pv?.length ? formatLine(position, result.pv) : undefined],
      workField(result),
      ...result.perThread.map(({ nodes, nodesPerSecond }, index): [string, string] => [
        `  thread ${index + 1}`,
        `${counted(nodes, "node")}, ${formatRate(nodesPerSecond)} nodes/s`,
      ]),
    ]),
  );
}
