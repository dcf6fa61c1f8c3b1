import { counted, formatBoard, formatFields, formatLine, formatOutcome, formatRate } from "../../views/words.js";
import { print } from "../output.js";
import { type SearchFlags, withSolver } from "../searching.js";
import { subjectOf } from "../subject.js";
import { valueFields, workField } from "../views/result.js";

export async function run(argument: string | undefined, flags: SearchFlags & { pv?: boolean }): Promise<void> {
  const { position, options } = await subjectOf(argument, flags);
  const result = await withSolver(options, (solver, all) => solver.solve(position, all));
  if (flags.json) return print(JSON.stringify(result));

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
