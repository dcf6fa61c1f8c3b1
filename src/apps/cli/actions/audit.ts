import { type AuditOptions, type AuditReport, audit } from "../../../index.js";
import { counted, formatCount } from "../../views/words.js";
import { withProgressBar } from "../counting.js";
import { print } from "../output.js";
import { readProof } from "../proof-file.js";
import { libraryOptions } from "../subject.js";
import { EXIT, tell } from "../terminal.js";
import { formatTable } from "../views/table.js";

const HEADER = ["rule", "cut-offs", "checked", "too large", "empty cells"];
const MOST_FAULTS_SHOWN = 10;

function formatReport({ game, rules, checked, leaves, faults }: AuditReport): string {
  const rows = rules.map((one) => {
    const depths = Object.keys(one.byEmptyCells);
    const range = depths.length > 0 ? `${depths[0]} to ${depths.at(-1)}` : "";
    return [one.rule, ...[one.seen, one.checked, one.tooLarge].map(formatCount), range];
  });
  let verdict = checked > 0 ? ": all hold" : "";
  if (faults.length > 0) verdict = `: ${formatCount(faults.length)} false`;
  const summary = `Checked ${counted(checked, "cut-off")} under ${counted(leaves, "leaf", "leaves")}${verdict}.`;
  return [game, formatTable(HEADER, rows), summary].join("\n\n");
}

export async function run(path: string, flags: AuditOptions & { json?: boolean; progress?: boolean }): Promise<void> {
  const source = await readProof(path);
  const report = await withProgressBar(flags, ["cut-off"], (watchers) =>
    audit(source, { ...libraryOptions(flags), ...watchers }),
  );
  for (const { position, rule, min, max } of report.faults.slice(0, MOST_FAULTS_SHOWN)) {
    const claim = min === undefined ? `at most ${max}` : `at least ${min}`;
    tell(`${position}: by ${rule} the score is ${claim}, but a search without the rules says otherwise`);
  }
  if (report.faults.length > 0) process.exitCode ??= EXIT.checkFailed;
  print(flags.json ? JSON.stringify(report) : formatReport(report));
}
