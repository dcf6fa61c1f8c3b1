import { ArbreError } from "../../errors.js";
import { pictureOf } from "../../games/game.js";
import { type ReviewedMove, review } from "../../solver/review.js";
import { print } from "../output.js";
import { type SearchFlags, withBuiltInBook, withSolver } from "../searching.js";
import { type Subject, subjectOf } from "../subject.js";
import { formatMoveValues, moveWords, painted, sideBySide } from "../views/moves.js";
import { valueFields, workField } from "../views/result.js";
import { counted, formatBoard, formatFields, formatOutcome, formatTurn } from "../views/words.js";

type Flags = SearchFlags & { review?: boolean };

function formatReviewed({ ply, player, move, after, plies, gaveAway, bestMove }: ReviewedMove): string {
  const row = `${String(ply).padStart(3)}  ${player.padEnd(6)}  ${move.padEnd(4)}  ${moveWords({ outcome: after, plies }).padEnd(11)}`;
  return gaveAway
    ? painted("loss", `${row}  ?? gave away a ${gaveAway}; ${bestMove ?? "another move"} kept it`)
    : row.trimEnd();
}

async function runReview(subject: Subject<Flags>): Promise<void> {
  const { game, position } = subject;
  const { history } = position;
  if (!history?.length) throw new ArbreError("BAD_POSITION", "--review needs the moves of a game, in order");
  const moves = await withSolver(subject, (solver, options) => review(solver, game, history, options));
  if (subject.options.json) return print(JSON.stringify({ position: position.text, review: moves }));

  const mistakes = moves.filter(({ gaveAway }) => gaveAway).length;
  const unknown = moves.filter(({ before, after }) => before === "unknown" || after === "unknown").length;
  print(`${formatBoard(game, position)}\n\nply  player  move  value for the player`);
  print(moves.map(formatReviewed).join("\n"));
  print(
    `\n${counted(mistakes, "move")} gave away a win or a draw${unknown ? `; ${unknown} could not be judged` : ""}.`,
  );
}

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const subject = withBuiltInBook(await subjectOf(argument, flags));
  if (flags.review) return runReview(subject);
  const { game, position } = subject;
  const analysis = await withSolver(subject, (solver, options) => solver.analyze(position.text, options));
  if (flags.json) return print(JSON.stringify(analysis));

  const table = analysis.moves.length > 0 ? formatMoveValues(analysis.moves) : [];
  print(`${game.name}\n\n${sideBySide(["", ...pictureOf(game, position.state).split("\n")], table)}\n`);
  const legend = table.length > 0 ? `. Values are for that player; "in N" counts both sides' moves.` : "";
  print(`${formatTurn(game, position.state)}${legend}\n${formatOutcome(game, position, analysis)}\n`);
  print(formatFields([...valueFields(analysis), workField(analysis)]));
}
