import Papa from "papaparse";
import { type CountOptions, type Counts, count, listPositions } from "../../../index.js";
import { formatCount } from "../../views/words.js";
import { print, printRow } from "../output.js";
import { libraryOptions, type SubjectFlags, subjectOf } from "../subject.js";
import { formatTable } from "../views/table.js";

const HEADER = ["ply", "paths", "positions", "games"];

export async function run(
  argument: string | undefined,
  flags: SubjectFlags & CountOptions & { csv?: boolean; list?: boolean },
): Promise<void> {
  const { position, options } = await subjectOf(argument, flags);
  if (flags.list) {
    for (const { text, toMove } of listPositions(position, {
      ...libraryOptions(options),
      depth: flags.depth as number,
    }))
      await printRow(flags.json ? JSON.stringify({ position: text, toMove }) : text);
    return;
  }
  const counts = count(position, libraryOptions(options));
  if (flags.json) return print(JSON.stringify(counts));

  const row = (name: string, { paths, positions, games }: Omit<Counts, "plies">): string[] => [
    name,
    ...[paths, positions, games].map(flags.csv ? String : formatCount),
  ];
  const rows = [...counts.plies.map((ply) => row(String(ply.ply), ply)), row("total", counts)];
  if (flags.csv) return print(Papa.unparse([HEADER, ...rows], { newline: "\n" }));
  print(`${position.game.name}${flags.symmetry ? ", up to symmetry" : ""}\n\n${formatTable(HEADER, rows)}`);
}
