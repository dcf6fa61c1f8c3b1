// Progress and messages, which go to standard error.

export const EXIT = { checkFailed: 1, badUsage: 2, interrupted: 130 };

/** Users' text may be quoted in a message, and must not reach a terminal as commands. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function usesColour(): boolean {
  return process.stdout.isTTY && !process.env.NO_COLOR;
}

/** A message may quote the command line, and with it a password in a URL. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message).replace(/(rediss?:\/\/)\S*@/gi, "$1***@")}\n`);
}

export function notify(message: string): void {
  tell(`arbre: ${message}`);
}

export interface StatusLine {
  show(text: string): void;
  clear(): void;
}

/** A line that is redrawn in place on a terminal, and is never written anywhere else. */
export async function statusLine(): Promise<StatusLine> {
  if (!process.stderr.isTTY) return { show() {}, clear() {} };
  const { createLogUpdate } = await import("log-update");
  const update = createLogUpdate(process.stderr, { showCursor: true });
  return { show: update, clear: update.clear };
}
