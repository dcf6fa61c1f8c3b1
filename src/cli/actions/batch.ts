import Denque from "denque";
import { ArbreError } from "../../errors.js";
import type { Row } from "../../files/row.js";
import { readRows } from "../../files/rows.js";
import { STANDARD_INPUT } from "../../files/text.js";
import { loadGame, specOf } from "../../games/spec.js";
import { isOneLineDiagram } from "../../notation/diagram.js";
import { isTitle } from "../../notation/parse.js";
import { differenceFrom } from "../../solver/check.js";
import { Solver } from "../../solver/solver.js";
import { BatchProgress } from "../batch-progress.js";
import { flush, printRow } from "../output.js";
import type { SearchFlags } from "../searching.js";
import { withRulesOf } from "../subject.js";
import { EXIT, interruptSignal, notify, statusLine, tell } from "../terminal.js";
import { CsvWriter, jsonWriter, type RowWriter, textWriter } from "../views/rows.js";
import { counted } from "../views/words.js";

type Flags = SearchFlags & { check?: boolean; analyze?: boolean; csv?: boolean };

/** Stands in for a row that could not be read, to keep its place in the order. No game accepts it. */
const UNREADABLE = "\0";

async function writerFor(flags: Flags): Promise<RowWriter> {
  if (!flags.csv) return flags.json ? jsonWriter : textWriter;
  const suggests = flags.time !== undefined || flags.depth !== undefined;
  return new CsvWriter(await loadGame(specOf(flags)), { analyzes: flags.analyze ?? false, suggests });
}

function isDiagramRow(text: string): boolean {
  return isOneLineDiagram(text) && !text.includes("/");
}

/** The first row may be a diagram that sets the size. If it is a bad one, it gets its error with the rest. */
function withRulesOfFirst(row: Row | undefined, flags: Flags): Flags {
  if (!row || isDiagramRow(row.position)) return flags;
  try {
    const options = withRulesOf(row.position, flags);
    specOf(options);
    return options;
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

function summaryOf(rows: number, failures: number): string {
  if (rows === 0) return "There are no rows to check";
  return `Checked ${counted(rows, "row")}: ${failures > 0 ? `${failures} failed` : "all agree"}`;
}

export async function run(path: string = STANDARD_INPUT, flags: Flags): Promise<void> {
  specOf(flags);
  if (path === STANDARD_INPUT && process.stdin.isTTY) tell("Type one position a line. Ctrl-D ends.");
  const groups = readRows(path);
  let first = await groups.next();
  while (!first.done && first.value.length === 0) first = await groups.next();
  const options = withRulesOfFirst(first.value?.[0], flags);

  const status = await statusLine();
  const progress = new BatchProgress(path, status);
  const unanswered = new Denque<Row>();
  async function* positions(): AsyncGenerator<string> {
    for (let group = first; !group.done; group = await groups.next()) {
      for (const row of group.value) {
        unanswered.push(row);
        yield row.error ? UNREADABLE : row.position;
      }
    }
    progress.inputEndsAt(unanswered.peekBack()?.line ?? 0);
  }

  const signal = interruptSignal();
  const writer = await writerFor(options);
  const solver = new Solver({ ...options, onNotice: notify });
  let rows = 0;
  let failures = 0;
  // The reader may go at any row, and a check that was cut short has not passed.
  if (flags.check) process.exitCode = EXIT.checkFailed;
  try {
    for await (const result of solver.batch(positions(), { ...options, signal })) {
      const row = unanswered.shift() as Row;
      const isBad = "error" in result;
      const fault = isBad
        ? (row.error ?? withHint(result.error, row))
        : flags.check && differenceFrom(row.label, result, flags.weak ?? false);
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
