import {
  type Leaf,
  type LeavesOptions,
  type LeavesReport,
  type ProofSource,
  verify,
  verifyLeaves,
  verifyOutline,
} from "../../../index.js";
import { counted, formatClaim, formatCount } from "../../views/words.js";
import { withProgressBar } from "../counting.js";
import { print, printRow } from "../output.js";
import { readProof } from "../proof-file.js";
import { libraryOptions } from "../subject.js";
import { EXIT, refuseUsage, tell } from "../terminal.js";

type Flags = LeavesOptions & { json?: boolean; leaves?: boolean; solve?: boolean; progress?: boolean };

const SOLVING_FLAGS = [
  "peer",
  "sample",
  "seed",
  "threads",
  "table",
  "time",
  "nodes",
  "checkpoint",
  "redis",
  "progress",
] as const;
const MOST_FAULTS_SHOWN = 10;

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

function formatFault({ position, assumed, found }: LeavesReport["faults"][number], solver: string): string {
  if (found === "unknown") return `leaf ${position} is unfinished: it outlasted its limit`;
  return `leaf ${position} is wrong: the outline has a ${assumed}, and ${solver} finds a ${found}`;
}

function formatReport(report: LeavesReport, solver: string, { sample }: Flags): string {
  const { valid, leaves, agreed, wrong, unfinished } = report;
  const claim = formatClaim(report);
  if (leaves === 0) return `Verified ${claim}. It is a whole proof, and assumes no leaf.`;
  const all = counted(leaves, "leaf", "leaves");
  if (valid) return `Verified ${claim}. The outline is closed, and ${solver} has solved its ${all} again.`;
  const counts = `${formatCount(agreed)} agreed, ${formatCount(wrong)} wrong, ${formatCount(unfinished)} unfinished`;
  const verdict = sample !== undefined && wrong === 0 ? "A sample cannot show" : "It is not shown";
  return `${verdict} ${claim}. The outline is closed, and has ${all}: ${counts}.`;
}

async function solveLeaves(source: ProofSource, flags: Flags): Promise<void> {
  const report = await withProgressBar(flags, ["leaf", "leaves"], (watchers) =>
    verifyLeaves(source, { ...libraryOptions(flags), ...watchers }),
  );
  const solver = flags.peer === undefined ? "arbre" : "the peer";
  const wrongFirst = report.faults.toSorted((a, b) => Number(a.found === "unknown") - Number(b.found === "unknown"));
  for (const fault of wrongFirst.slice(0, MOST_FAULTS_SHOWN)) tell(formatFault(fault, solver));
  const unnamed = wrongFirst.length - MOST_FAULTS_SHOWN;
  if (unnamed > 0) tell(`${formatCount(unnamed)} more are named under --json`);
  if (!report.valid) process.exitCode ??= EXIT.checkFailed;
  print(flags.json ? JSON.stringify(report) : formatReport(report, solver, flags));
}

export async function run(path: string, flags: Flags): Promise<void> {
  const stray = SOLVING_FLAGS.find((name) => flags[name] !== undefined);
  if (stray && !flags.solve) refuseUsage(`--${stray} needs --solve`);
  const source = await readProof(path);
  if (flags.solve) return solveLeaves(source, flags);
  if (flags.leaves) return listLeaves(source, flags);
  const verdict = await verify(source, libraryOptions(flags));
  print(
    flags.json
      ? JSON.stringify(verdict)
      : `Verified ${formatClaim(verdict)}. Checked ${counted(verdict.positions, "position")}.`,
  );
}
