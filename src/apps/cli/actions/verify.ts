import { type GameOptions, type Leaf, type ProofSource, verify, verifyOutline } from "../../../index.js";
import { counted, formatClaim } from "../../views/words.js";
import { print, printRow } from "../output.js";
import { readProof } from "../proof-file.js";
import { libraryOptions } from "../subject.js";
import { tell } from "../terminal.js";

type Flags = GameOptions & { json?: boolean; leaves?: boolean; columnsFrom?: 0 | 1 };

/** In PopOut a diagram may not tell whose turn it is, and of the rows that `batch` reads only JSON can. */
function rowOf(leaf: Leaf, { json }: Flags): string {
  return json || leaf.position.includes("/")
    ? JSON.stringify(leaf)
    : `${leaf.position} ${leaf.outcome} # ${leaf.rules}`;
}

async function listLeaves(source: ProofSource, flags: Flags): Promise<void> {
  const { leaves, ...claim } = await verifyOutline(source, libraryOptions(flags));
  const assumed = `It assumes ${counted(leaves.length, "leaf", "leaves")}`;
  tell(`Closed. ${assumed} to show ${formatClaim(claim)}.`);
  for (const leaf of leaves) await printRow(rowOf(leaf, flags));
}

export async function run(path: string, flags: Flags): Promise<void> {
  const source = await readProof(path);
  if (flags.leaves) return listLeaves(source, flags);
  const verdict = await verify(source, libraryOptions(flags));
  print(
    flags.json
      ? JSON.stringify(verdict)
      : `Verified ${formatClaim(verdict)}. Checked ${counted(verdict.positions, "position")}.`,
  );
}
