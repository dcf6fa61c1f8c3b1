import type { ReviewedMove } from "../../../index.js";
import { counted, formatBoard, formatFields, formatOutcome, formatTurn, moveWords } from "../../views/words.js";
import { print } from "../output.js";
import { type SearchFlags, withBuiltInBook, withSolver } from "../searching.js";
import { type Subject, subjectOf } from "../subject.js";
import { formatMoveValues, painted, sideBySide } from "../views/moves.js";
import { valueFields, workField } from "../views/result.js";

type Flags = SearchFlags & { review?: boolean };

function formatReviewed({ ply, player, move, after, plies, gaveAway, bestMove }: ReviewedMove): string {
  const row = `${String(ply).padStart(3)}  ${player.padEnd(6)}  ${move.padEnd(4)}  ${moveWords({ outcome: after, plies }).padEnd(11)}`;
  return gaveAway
    ? painted("loss", `${row}  ?? gave away a ${gaveAway}; ${bestMove ?? "another move"} kept it`)
    : row.trimEnd();
}

async function runReview({ position, options }: Subject<Flags>): Promise<void> {
  const report = await withSolver(options, (solver, all) => solver.review(position, all));
  if (options.json) return print(JSON.stringify(report));
  const moves = report.review;

  const mistakes = moves.filter(({ gaveAway }) => gaveAway).length;
  const unknown = moves.filter(({ before, after }) => before === "unknown" || after === "unknown").length;
  print(`${formatBoard(position)}\n\nply  player  move  value for the player`);
  print(moves.map(formatReviewed).join("\n"));
  print(
    `\n${counted(mistakes, "move")} gave away a win or a draw${unknown ? `; ${unknown} could not be judged` : ""}.`,
  );
}

export async function run(argument: string | undefined, { review, ...flags }: Flags): Promise<void> {
  const { position, options: given } = await subjectOf(argument, flags);
  const options = withBuiltInBook(position.game, given);
  if (review) return runReview({ position, options });
  const analysis = await withSolver(options, (solver, all) => solver.analyze(position, all));
  if (flags.json) return print(JSON.stringify(analysis));

  const table = analysis.moves.length > 0 ? formatMoveValues(analysis.moves) : [];
  print(`${position.game.name}\n\n${sideBySide(["", ...position.draw().split("\n")], table)}\n`);
  const counting = flags.margin ? "" : `; "in N" counts both sides' moves`;
  const legend = table.length > 0 ? `. Values are for that player${counting}.` : "";
  print(`${formatTurn(position)}${legend}\n${formatOutcome(position, analysis)}\n`);
  print(formatFields([...valueFields(analysis), workField(analysis)]));
}
