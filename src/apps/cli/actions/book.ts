import { type BookOptions, type BookRow, buildBook, checkBook, mergeBooks, readBook } from "../../../index.js";
import { counted, formatCount, formatSeconds } from "../../views/words.js";
import { withProgressBar } from "../counting.js";
import { print, printRow } from "../output.js";
import { libraryOptions, withModule } from "../subject.js";
import { EXIT, notify, tell } from "../terminal.js";

type Flags = BookOptions & { json?: boolean; progress?: boolean };

export async function build(flags: Flags & { depth: number; costly?: number; output: string }): Promise<void> {
  const { depth, output } = flags;
  const options = libraryOptions(await withModule(flags));
  const start = performance.now();
  const { positions, solved } = await withProgressBar(flags, ["position"], (more) =>
    buildBook(output, { ...options, ...more }),
  );
  const seconds = (performance.now() - start) / 1000;
  if (flags.json) return print(JSON.stringify({ output, depth, positions, solved, seconds }));
  const limit = (flags.time ?? flags.nodes) === undefined ? "" : " with a higher limit";
  const extent = `to ply ${depth}${flags.costly ? " and beyond" : ""}`;
  const rest = solved < positions ? ` Run the command again${limit} to go on.` : "";
  print(
    `Solved ${formatCount(solved)} of the ${counted(positions, "position")} ${extent} in ${formatSeconds(seconds)}, into ${output}.${rest}`,
  );
}

function formatRow({ position, margin, score, outcome, rules }: BookRow): string {
  return `${position} ${margin ?? score ?? outcome}${rules ? ` # ${rules}` : ""}`;
}

export async function exportRows(name: string | undefined, flags: Flags): Promise<void> {
  const { entries, rows } = await readBook(name, { ...libraryOptions(flags), onNotice: notify });
  // A set-up or a PopOut diagram does not tell whose turn it is, and of the rows that `batch` reads only JSON can.
  const isJson =
    flags.json ||
    rows.some(({ position, rules, setup }) => setup || (rules?.includes("--popout") && position.includes("/")));
  for (const row of rows) await printRow(isJson ? JSON.stringify(row) : formatRow(row));
  if (rows.length === entries) return;
  const hint = flags.weak ? "" : " (--weak lists those with an outcome)";
  notify(`left out ${counted(entries - rows.length, "entry", "entries")} with only a bound or no notation${hint}`);
}

export async function check(name: string | undefined, flags: Flags & { sample: number; seed: number }): Promise<void> {
  const { entries, checked, unchecked, faults } = await withProgressBar(flags, ["position"], (more) =>
    checkBook(name, { ...libraryOptions(flags), ...more }),
  );
  for (const { position, reason } of faults) tell(`${position} ${reason}`);
  if (faults.length > 0) process.exitCode ??= EXIT.checkFailed;
  if (flags.json) return print(JSON.stringify({ entries, checked, unchecked, failed: faults.length }));
  let verdict = checked > 0 ? ": all agree" : "";
  if (faults.length > 0) verdict = `: ${faults.length} failed`;
  const rest = unchecked > 0 ? ` ${formatCount(unchecked)} not checked: the search was stopped first.` : "";
  print(`Solved ${formatCount(checked)} of ${counted(entries, "entry", "entries")} again${verdict}.${rest}`);
}

export async function merge(names: string[], flags: Flags & { output: string }): Promise<void> {
  const { output } = flags;
  const { entries } = await mergeBooks(names, { ...libraryOptions(flags), output, onNotice: notify });
  print(
    flags.json ? JSON.stringify({ output, entries }) : `${output} now has ${counted(entries, "entry", "entries")}.`,
  );
}
