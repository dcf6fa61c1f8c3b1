import { requireInteger } from "../../errors.js";
import { MAX_PROOF_LIMIT, provePosition } from "../../proofs/prove.js";
import { print } from "../output.js";
import { OutputFile } from "../output-file.js";
import { type SearchFlags, warnIfLong, withSession } from "../searching.js";
import { subjectOf } from "../subject.js";
import { counted, formatClaim } from "../views/words.js";

export async function run(
  argument: string | undefined,
  flags: SearchFlags & { output?: string; maxPositions: number },
): Promise<void> {
  const { output } = flags;
  const maxPositions = requireInteger("--max-positions", flags.maxPositions, 1, MAX_PROOF_LIMIT);
  const file = output === undefined ? undefined : new OutputFile(output);
  const subject = await subjectOf(argument, flags);
  warnIfLong(subject);
  const proof = await withSession(subject, (session, plan) =>
    provePosition(session, subject.position, plan, maxPositions),
  );
  if (!file || file.isStandardOutput) return print(JSON.stringify(proof));

  await file.write(`${JSON.stringify(proof)}\n`);
  const { toMove, outcome, strategies } = proof;
  const position = subject.position.text;
  const positions = strategies.reduce((total, { nodes }) => total + nodes.length, 0);
  if (flags.json) return print(JSON.stringify({ position, toMove, outcome, positions, output }));
  print(
    `Proved ${formatClaim(subject.game, { position, toMove, outcome })}. Wrote ${counted(positions, "position")} to ${output}.`,
  );
}
