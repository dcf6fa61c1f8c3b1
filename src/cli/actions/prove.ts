import { print } from "../output.js";
import { OutputFile } from "../output-file.js";
import { type SearchFlags, withSolver } from "../searching.js";
import { subjectOf } from "../subject.js";
import { counted, formatClaim } from "../views/words.js";

export async function run(argument: string | undefined, flags: SearchFlags & { maxPositions?: number }): Promise<void> {
  const { output } = flags;
  const file = output === undefined ? undefined : new OutputFile(output);
  const { position, options } = await subjectOf(argument, flags);
  const proof = await withSolver(options, (solver, all) => solver.prove(position, all));
  if (!file || file.isStandardOutput) return print(JSON.stringify(proof));

  await file.write(`${JSON.stringify(proof)}\n`);
  const claim = { position: position.text, toMove: proof.toMove, outcome: proof.outcome };
  const positions = proof.strategies.reduce((total, { nodes }) => total + nodes.length, 0);
  if (flags.json) return print(JSON.stringify({ ...claim, positions, output }));
  print(
    `Proved ${formatClaim({ ...claim, game: position.game.name })}. Wrote ${counted(positions, "position")} to ${output}.`,
  );
}
