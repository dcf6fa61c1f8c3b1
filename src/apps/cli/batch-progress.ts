import { statSync } from "node:fs";
import { STANDARD_INPUT, streamText } from "../../hosts/files/text.js";
import { counted, formatSeconds } from "../views/words.js";
import type { StatusLine } from "./terminal.js";
import { formatProgressBar } from "./views/progress-bar.js";

/** Shows how far a batch has come. */
export class BatchProgress {
  private rows = 0;
  private line = 0;
  /** Known once a file has been counted. */
  private lastLine?: number;
  private isShown = false;
  private readonly start = performance.now();
  private readonly timer?: NodeJS.Timeout;

  constructor(
    path: string,
    private readonly status: StatusLine,
    isWatched: boolean,
  ) {
    if (!isWatched || (path === STANDARD_INPUT && process.stdin.isTTY)) return;
    this.timer = setInterval(() => this.show(), 250);
    // The reader of the rows reports any trouble with the file.
    if (path !== STANDARD_INPUT && statSync(path).isFile()) this.countLines(path).catch(() => {});
  }

  advance(rows: number, line: number): void {
    this.rows = rows;
    this.line = line;
    // The row is about to be printed, and would land on top of the bar.
    if (this.isShown && process.stdout.isTTY) this.status.clear();
    this.isShown = false;
  }

  end(): void {
    clearInterval(this.timer);
    this.status.clear();
  }

  private async countLines(path: string): Promise<void> {
    let count = 0;
    for await (const text of streamText(path)) count += text.match(/\r\n?|\n/g)?.length ?? 0;
    this.lastLine ??= count;
  }

  private show(): void {
    const seconds = (performance.now() - this.start) / 1000;
    const detail = `${counted(this.rows, "row")} in ${formatSeconds(seconds)}`;
    this.status.show(this.lastLine ? formatProgressBar(this.line / this.lastLine, seconds, detail) : detail);
    this.isShown = true;
  }
}
