import Denque from "denque";
import { differenceFrom } from "../../datasets/check.js";
import { heapList, plainList } from "../../datasets/line-formats.js";
import { readRows } from "../../datasets/read-rows.js";
import type { Row } from "../../datasets/row.js";
import { otherGameCheck, otherMover } from "../../datasets/stated-rules.js";
import { ArbreError } from "../../errors.js";
import { STANDARD_INPUT } from "../../files/text.js";
import type { Game } from "../../games/game.js";
import { loadGame, specOf } from "../../games/spec.js";
import { Solver } from "../../library/solver.js";
import { isTitle } from "../../notation/captions.js";
import { isOneLineDiagram } from "../../notation/diagram.js";
import { parseWithRules } from "../../notation/parse.js";
import { numbered } from "../../notation/position.js";
import { knownOptions } from "../../solver/options.js";
import type { Result } from "../../solver/result.js";
import { untilAborted } from "../../waiting.js";
import { BatchProgress } from "../batch-progress.js";
import { interruptibly } from "../interrupt.js";
import { flush, printRow } from "../output.js";
import type { SearchFlags } from "../searching.js";
import { withRulesOf } from "../subject.js";
import { EXIT, notify, statusLine, tell } from "../terminal.js";
import { CsvWriter, jsonWriter, type RowWriter, textWriter } from "../views/rows.js";
import { counted } from "../views/words.js";

type Flags = SearchFlags & { check?: boolean; analyze?: boolean; csv?: boolean };

/** Stands in for a row that could not be read, to keep its place in the order. No game accepts it. */
const UNREADABLE = "\0";

function writerFor(game: Game, flags: Flags): RowWriter {
  if (!flags.csv) return flags.json ? jsonWriter : textWriter;
  const suggests = flags.time !== undefined || flags.depth !== undefined;
  return new CsvWriter(numbered(game, flags.columnsFrom), {
    analyzes: flags.analyze ?? false,
    suggests,
  });
}

function isDiagramRow(text: string): boolean {
  return isOneLineDiagram(text) && !text.includes("/");
}

/** The first row may be a diagram that sets the size. If it is a bad one, it gets its error with the rest. */
function withRulesOfFirst(row: Row | undefined, flags: Flags): Flags {
  if (!row || isDiagramRow(row.position)) return flags;
  try {
    const position = parseWithRules(row.position, flags);
    return position ? withRulesOf(position, flags) : flags;
  } catch (error) {
    if (error instanceof ArbreError) return flags;
    throw error;
  }
}

/** Adds what a bad row may have been meant to be. */
function withHint(error: string, { position, carried }: Row): string {
  if (carried) return error;
  if (isDiagramRow(position))
    return `${error} (in a batch a diagram is one line, with / between its rows; solve --file reads several)`;
  if (/^\d{2,}\s+\S/.test(position)) return "the row has more than a position and a score: other columns need a header";
  return isTitle(position) ? `${error} (if this is a title, start it with #)` : error;
}

function failedCheck({ label, labelName = "score" }: Row, result: Result, weak: boolean): string | undefined {
  const difference = differenceFrom(label, result, weak);
  if (!difference || label?.score === undefined || /score/i.test(labelName)) return difference;
  return `${difference} (the column ${labelName} was read as a score: if it codes outcomes, write win, draw or loss)`;
}

function summaryOf(rows: number, failures: number): string {
  if (rows === 0) return "There are no rows to check";
  return `Checked ${counted(rows, "row")}: ${failures > 0 ? `${failures} failed` : "all agree"}`;
}

export function run(path: string = STANDARD_INPUT, flags: Flags): Promise<void> {
  return interruptibly((signal) => runBatch(path, flags, signal));
}

async function runBatch(path: string, flags: Flags, signal: AbortSignal): Promise<void> {
  const list = specOf(flags).kind === "nim" ? heapList : plainList;
  if (path === STANDARD_INPUT && process.stdin.isTTY) tell("Type one position a line. Ctrl-D ends.");
  const groups = readRows(path, undefined, list);
  const firstRows = (async () => {
    let group = await groups.next();
    while (!group.done && group.value.length === 0) group = await groups.next();
    return group;
  })();
  await untilAborted(firstRows, signal);
  if (signal.aborted) return;
  const first = await firstRows;
  const options = withRulesOfFirst(first.value?.[0], flags);
  const game = await loadGame(specOf(options));
  const otherGame = otherGameCheck(game);

  const status = await statusLine();
  const progress = new BatchProgress(path, status);
  const unanswered = new Denque<Row>();
  async function* positions(): AsyncGenerator<string> {
    for (let group = first; !group.done; group = await groups.next()) {
      for (const row of group.value) {
        const error = row.error ?? (row.carried && otherGame(row));
        unanswered.push(error ? { ...row, error } : row);
        yield error ? UNREADABLE : row.position;
      }
    }
    progress.inputEndsAt(unanswered.peekBack()?.line ?? 0);
  }

  const writer = writerFor(game, options);
  const solver = new Solver({ ...knownOptions(options), onNotice: notify });
  let rows = 0;
  let failures = 0;
  // The reader may go at any row, and a check that was cut short has not passed.
  if (flags.check) process.exitCode = EXIT.checkFailed;
  try {
    for await (const answer of solver.batch(positions(), { ...knownOptions(options), signal })) {
      const row = unanswered.shift() as Row;
      const error = "error" in answer ? undefined : otherMover(game, row, answer.toMove);
      const result = error ? { error } : answer;
      const isBad = "error" in result;
      const fault = isBad
        ? (row.error ?? withHint(result.error, row))
        : flags.check && failedCheck(row, result, flags.weak ?? false);
      progress.advance(++rows, row.line);
      if (fault) {
        failures++;
        process.exitCode ??= EXIT.checkFailed;
        status.clear();
        tell(`line ${row.line}: ${row.position.slice(0, 200)}: ${fault}`);
      }
      const drained = printRow(isBad ? writer.bad(row, fault as string) : writer.good(row, result));
      if (drained) await drained;
    }
  } finally {
    progress.end();
    await flush();
    await solver.close();
  }

  if (signal.aborted) return;
  if (flags.check) tell(summaryOf(rows, failures));
  if (failures === 0 && rows > 0) process.exitCode = 0;
}
