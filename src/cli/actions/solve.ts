import { joinMoves } from "../../notation/position.js";
import { print } from "../output.js";
import { type SearchFlags, withSolver } from "../searching.js";
import { subjectOf } from "../subject.js";
import { valueFields, workField } from "../views/result.js";
import { counted, formatBoard, formatFields, formatOutcome, formatRate } from "../views/words.js";

export async function run(argument: string | undefined, flags: SearchFlags & { pv?: boolean }): Promise<void> {
  const subject = await subjectOf(argument, flags);
  const { game, position } = subject;
  const result = await withSolver(subject, (solver, options) =>
    solver.solve(position.text, { ...options, pv: flags.pv }),
  );
  if (flags.json) return print(JSON.stringify(result));

  print(`${formatBoard(game, position)}\n${formatOutcome(game, position, result)}\n`);
  print(
    formatFields([
      ...valueFields(result),
      ["Best line", result.pv?.length ? joinMoves(game, result.pv) : undefined],
      workField(result),
      ...result.perThread.map(({ nodes, nodesPerSecond }, index): [string, string] => [
        `  thread ${index + 1}`,
        `${counted(nodes, "node")}, ${formatRate(nodesPerSecond)} nodes/s`,
      ]),
    ]),
  );
}
