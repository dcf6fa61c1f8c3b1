import { type CountOptions, type Counts, count } from "../../index.js";
import { print } from "../output.js";
import { type SubjectFlags, subjectOf } from "../subject.js";
import { formatTable } from "../views/table.js";
import { formatCount } from "../views/words.js";

export async function run(argument: string | undefined, flags: SubjectFlags & CountOptions): Promise<void> {
  const { position } = await subjectOf(argument, flags);
  const counts = count(position, flags);
  if (flags.json) return print(JSON.stringify(counts));

  const row = (name: string, { paths, positions, games }: Omit<Counts, "plies">): string[] => [
    name,
    ...[paths, positions, games].map(formatCount),
  ];
  const rows = [...counts.plies.map((ply) => row(String(ply.ply), ply)), row("total", counts)];
  print(
    `${position.game.name}${flags.symmetry ? ", up to symmetry" : ""}\n\n${formatTable(["ply", "paths", "positions", "games"], rows)}`,
  );
}
