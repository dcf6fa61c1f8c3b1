import { requireInteger } from "../../errors.js";
import { requireWritable, writeWhole } from "../../files/output.js";
import { MAX_PROOF_LIMIT, provePosition } from "../../proofs/prove.js";
import { type SearchFlags, warnIfLong, withSession } from "../searching.js";
import { subjectOf } from "../subject.js";
import { print } from "../terminal.js";
import { counted, formatClaim } from "../views/words.js";

export async function run(
  argument: string | undefined,
  flags: SearchFlags & { output?: string; maxPositions: number },
): Promise<void> {
  const { output } = flags;
  const maxPositions = requireInteger("--max-positions", flags.maxPositions, 1, MAX_PROOF_LIMIT);
  if (output !== undefined) requireWritable(output);
  const subject = await subjectOf(argument, flags);
  warnIfLong(subject);
  const proof = await withSession(subject, (session, plan) =>
    provePosition(session, subject.position, plan, maxPositions),
  );
  if (output === undefined) return print(JSON.stringify(proof));

  writeWhole(output, `${JSON.stringify(proof)}\n`);
  const { position, toMove, outcome, strategies } = proof;
  const positions = strategies.reduce((total, { nodes }) => total + nodes.length, 0);
  if (flags.json) return print(JSON.stringify({ position, toMove, outcome, positions, output }));
  print(`Proved ${formatClaim(subject.game, proof)}. Wrote ${counted(positions, "position")} to ${output}.`);
}
