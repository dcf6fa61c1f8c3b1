import { once } from "node:events";
import { STANDARD_INPUT, streamText } from "../../../hosts/files/text.js";
import {
  ArbreError,
  type BatchRowsOptions,
  loadGame,
  Position,
  type Row,
  type RowResult,
  readRows,
  Scorecard,
  Solver,
} from "../../../index.js";
import { everyMove } from "../../views/every-move.js";
import { counted, formatCount } from "../../views/words.js";
import { BatchProgress } from "../batch-progress.js";
import { interruptibly } from "../interrupt.js";
import { flush, printRow } from "../output.js";
import { OutputFile } from "../output-file.js";
import { type SearchFlags, withBuiltInBook } from "../searching.js";
import { libraryOptions, positionOptions, withGame, withModule } from "../subject.js";
import { EXIT, notify, refuseUsage, statusLine, tell, withFlags } from "../terminal.js";
import { CsvWriter, jsonWriter, type RowWriter, textWriter } from "../views/rows.js";
import { formatSummary } from "../views/summary.js";

type Flags = SearchFlags & BatchRowsOptions & { csv?: boolean; column?: string; summary?: string };

function tryToParse(text: string | undefined, flags: Flags, fields?: Row["carried"]): Position | undefined {
  try {
    return Position.parse(text, { ...positionOptions(flags), fields });
  } catch (error) {
    if (error instanceof ArbreError) return undefined;
    throw error;
  }
}

function writerFor(flags: Flags): RowWriter {
  if (!flags.csv) return flags.json ? jsonWriter : textWriter;
  const suggests = flags.time !== undefined || flags.depth !== undefined;
  const start = tryToParse("start", { ...flags, toMove: undefined });
  const extraColumns = [
    ...(start?.game.isForMargin ? (["margin"] as const) : []),
    ...(suggests ? (["suggestedMove"] as const) : []),
    ...(flags.judge ? (["move", "verdict", "ply"] as const) : []),
    ...(flags.judge && !flags.analyze ? (["bestMoves"] as const) : []),
    ...(flags.review ? (["review"] as const) : []),
  ];
  return new CsvWriter(everyMove(start), { analyzes: flags.analyze ?? false, extraColumns });
}

/** Why a row fails a check, as the summary says it. */
function failureOf({ row, difference, unfinished }: RowResult): string | undefined {
  if (unfinished) return "unfinished";
  return difference && (row.label ? "wrong" : "with nothing to check");
}

function summaryOf(rows: number, failures: Map<string, number>): string {
  if (rows === 0) return "There are no rows to check";
  const counts = [...failures].map(([kind, count]) => `${formatCount(count)} ${kind}`);
  return `Checked ${counted(rows, "row")}: ${counts.join(", ") || "all agree"}`;
}

/** The rows again from the first, which has been looked at. */
function resumed(first: IteratorResult<Row>, rest: AsyncIterator<Row>): AsyncIterable<Row> {
  const held = [first];
  return {
    [Symbol.asyncIterator]: () => ({
      next: () => (held.length > 0 ? Promise.resolve(held.splice(0)[0]) : rest.next()),
    }),
  };
}

async function solveRows(path: string, rows: AsyncIterable<Row>, flags: Flags, signal: AbortSignal): Promise<void> {
  const status = await statusLine(flags);
  const progress = new BatchProgress(path, status, flags.progress ?? process.stderr.isTTY);
  const writer = writerFor(flags);
  const scorecard = flags.judge || flags.review ? new Scorecard() : undefined;
  const summaryFile = flags.summary === undefined ? undefined : new OutputFile(flags.summary);
  const solver = new Solver({ ...libraryOptions(flags), onNotice: notify });
  let count = 0;
  const failures = new Map<string, number>();
  // The reader may go at any row, and a check that was cut short has not passed.
  if (flags.check) process.exitCode = EXIT.checkFailed;
  try {
    const options = { ...libraryOptions(flags), takesRequests: flags.json ?? false, signal };
    for await (const answer of solver.batchRows(rows, options)) {
      const { row, result } = answer;
      progress.advance(++count, row.line);
      scorecard?.add(result);
      if (count === 1 && row.carried?.level && (!flags.json || Number(row.carried.level) > 0))
        notify("the rows' level is carried as data: it chooses a move only as a name, such as easy, under --json");
      const error = answer.error ?? writer.faultOf?.(row);
      const failure = error ? "bad" : failureOf(answer);
      if (failure) {
        failures.set(failure, (failures.get(failure) ?? 0) + 1);
        process.exitCode ??= EXIT.checkFailed;
        status.clear();
        tell(`line ${row.line}: ${row.position.slice(0, 200)}: ${error ?? answer.difference}`);
      }
      const drained = printRow(result ? writer.good(row, result) : writer.bad(row, withFlags(answer.error)));
      if (drained) await drained;
    }
  } finally {
    progress.end();
    await flush();
    await solver.close();
  }
  if (scorecard) tell(formatSummary(scorecard.summary));
  if (signal.aborted) return;
  await summaryFile?.write(`${JSON.stringify(scorecard?.summary, null, 2)}\n`);
  if (flags.check) tell(summaryOf(count, failures));
  if (failures.size === 0 && count > 0) process.exitCode = 0;
}

export async function run(path: string = STANDARD_INPUT, given: Flags): Promise<void> {
  const judges = given.judge || given.review;
  if (given.summary !== undefined && !judges) refuseUsage("--summary needs --judge or --review");
  const flags = await withModule(given);
  const usual = await loadGame(positionOptions(flags));
  if (path === STANDARD_INPUT && process.stdin.isTTY) tell("Type one position a line. Ctrl-D ends.");
  const rows = readRows(streamText(path), { game: usual, column: flags.column });
  await interruptibly(async (signal) => {
    const first = await Promise.race([rows.next(), once(signal, "abort")]);
    if (Array.isArray(first)) return;
    // The first row may be a diagram that sets the size. If it is a bad one, it gets its error with the rest.
    const game = tryToParse(first.value?.position, flags, first.value?.carried)?.game ?? usual;
    const options = withGame(flags, game);
    await solveRows(path, resumed(first, rows), judges ? withBuiltInBook(game, options) : options, signal);
  });
}
