import { resolve } from "node:path";
import type { Book } from "../../books/book.js";
import type { BookRecord } from "../../books/format.js";
import { BUILT_IN, bookPath, readBook, readHeader } from "../../books/read.js";
import { ArbreError, requireInteger } from "../../errors.js";
import type { Game } from "../../games/game.js";
import { emptyCellsOf } from "../../games/line-game.js";
import { PopOut } from "../../games/popout.js";
import { Seeded } from "../../games/seeded.js";
import { type GameOptions, type GameSpec, loadGame, specOf } from "../../games/spec.js";
import { specOfStored } from "../../games/stored-rules.js";
import { numbered, positionAt } from "../../notation/position.js";
import { isRawState, parseStoredPosition } from "../../notation/stored.js";
import { fillBook, openingLines, recheck } from "../../solver/opening-book.js";
import { valuationOf } from "../../solver/result.js";
import { isSolved } from "../../values/next-bound.js";
import { flush, print, printRow } from "../output.js";
import { type SearchFlags, withSession } from "../searching.js";
import { EXIT, notify, type StatusLine, tell } from "../terminal.js";
import { formatProgressBar } from "../views/progress-bar.js";
import { counted, formatCount, formatSeconds } from "../views/words.js";

async function open(name: string, flags: GameOptions): Promise<{ spec: GameSpec; book: Book }> {
  const path = bookPath(name);
  const spec = specOfStored(readHeader(path).rules, flags, path);
  return { spec, book: readBook(path, spec, await loadGame(spec), notify).book };
}

async function collect<Item>(items: AsyncIterable<Item>, total: number, status: StatusLine): Promise<Item[]> {
  const start = performance.now();
  const done: Item[] = [];
  const show = (): void =>
    status.show(
      formatProgressBar(
        done.length / total,
        (performance.now() - start) / 1000,
        `${formatCount(done.length)} of ${counted(total, "position")}`,
      ),
    );
  const timer = setInterval(show, 250);
  try {
    for await (const item of items) done.push(item);
    return done;
  } finally {
    clearInterval(timer);
  }
}

export async function build({
  depth,
  output,
  ...flags
}: SearchFlags & { depth: number; output: string }): Promise<void> {
  if (flags.checkpoint !== undefined && resolve(flags.checkpoint) === resolve(output)) {
    throw new ArbreError("BAD_OPTION", "--checkpoint and --output must be different files");
  }
  const spec = specOf(flags);
  const game = await loadGame(spec);
  const lines = openingLines(game, requireInteger("the depth", depth, 0, 1000));
  const start = performance.now();
  const solved = await withSession({ spec, options: flags }, async (session, plan, status) => {
    // Its lock library takes over the signals, so it is not loaded while the lines are listed.
    const { BookWriter } = await import("../../books/writer.js");
    const writer = await BookWriter.open(output, spec, game, notify);
    const filled = fillBook(session, writer, lines, { ...plan, onProgress: undefined });
    return (await collect(filled, lines.length, status).finally(() => writer.close())).filter(Boolean).length;
  });
  const seconds = (performance.now() - start) / 1000;
  if (flags.json) return print(JSON.stringify({ output, depth, positions: lines.length, solved, seconds }));
  const rest = solved < lines.length ? " Run the command again to go on." : "";
  print(
    `Solved ${formatCount(solved)} of the ${counted(lines.length, "position")} to ply ${depth} in ${formatSeconds(seconds)}, into ${output}.${rest}`,
  );
}

/** Whether a record's text is enough to name its position. In nim it does not matter whose turn it is. */
function standsAlone(game: Game, { position, toMove }: BookRecord): boolean {
  if (isRawState(position)) return false;
  // In PopOut, a diagram is read with the side to move that the parity of its stones gives.
  const isDiagram = game instanceof PopOut && /^[.xo/]+$/.test(position);
  return !isDiagram || (position.replace(/[./]/g, "").length % 2 === 0) === (toMove === "first");
}

export async function exportRows(
  name: string = BUILT_IN,
  flags: GameOptions & { weak?: boolean; json?: boolean; columnsFrom?: 0 | 1 },
): Promise<void> {
  const { book } = await open(name, flags);
  const weak = flags.weak ?? false;
  const records = [...book.entries()];
  const rows = records.filter((record) => isSolved(record.bounds, weak) && standsAlone(book.game, record));
  for (const record of rows) {
    const { toMove, bounds } = record;
    const { state, history } = parseStoredPosition(book.game, record.position, toMove);
    const position = positionAt(numbered(book.game, flags.columnsFrom), state, history).text;
    const valuation = valuationOf(book.game, emptyCellsOf(book.game, state), false, bounds, weak);
    await printRow(
      flags.json
        ? JSON.stringify({ position, toMove, ...valuation })
        : `${position} ${valuation.score ?? valuation.outcome}`,
    );
  }
  await flush();
  const left = records.length - rows.length;
  if (left > 0)
    notify(
      `left out ${counted(left, "entry", "entries")} with only a bound or no notation${weak ? "" : " (--weak lists those with an outcome)"}`,
    );
}

export async function check(
  name: string = BUILT_IN,
  flags: SearchFlags & { sample: number; seed: number },
): Promise<void> {
  const { spec, book } = await open(name, flags);
  const sample = new Seeded(flags.seed)
    .shuffled([...book.entries()])
    .slice(0, requireInteger("the sample", flags.sample, 1, Number.MAX_SAFE_INTEGER));
  const checks = await withSession({ spec, options: flags }, (session, plan, status) =>
    collect(recheck(session, sample, { ...plan, onProgress: undefined }), sample.length, status),
  );
  const faults = checks.filter(({ verdict }) => verdict !== "agrees");
  for (const { record, verdict } of faults) tell(`${record.position} ${verdict}`);
  if (faults.length > 0) process.exitCode ??= EXIT.checkFailed;
  if (flags.json) return print(JSON.stringify({ entries: book.size, checked: checks.length, failed: faults.length }));
  print(
    `Solved ${formatCount(checks.length)} of ${counted(book.size, "entry", "entries")} again: ${faults.length > 0 ? `${faults.length} failed` : "all agree"}.`,
  );
}
