import { type CountOptions, countFrom, type Totals } from "../../trees/count.js";
import { print } from "../output.js";
import { type SubjectFlags, subjectOf } from "../subject.js";
import { formatTable } from "../views/table.js";
import { formatCount } from "../views/words.js";

export async function run(
  argument: string | undefined,
  flags: SubjectFlags & CountOptions & { json?: boolean },
): Promise<void> {
  const { game, position } = await subjectOf(argument, flags);
  const counts = countFrom(game, position.state, flags);
  if (flags.json)
    return print(JSON.stringify(counts, (_name, value) => (typeof value === "bigint" ? String(value) : value)));

  const row = (name: string, { paths, positions, games }: Totals): string[] => [
    name,
    ...[paths, positions, games].map(formatCount),
  ];
  const rows = [...counts.plies.map((ply) => row(String(ply.ply), ply)), row("total", counts)];
  print(
    `${game.name}${flags.symmetry ? ", up to symmetry" : ""}\n\n${formatTable(["ply", "paths", "positions", "games"], rows)}`,
  );
}
