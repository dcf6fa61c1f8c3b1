// Progress and messages, which go to standard error.

import { ArbreError } from "../../index.js";
import { withOptionsAs } from "../views/option-words.js";

export const EXIT = { checkFailed: 1, badUsage: 2, interrupted: 130 };

/** Users' text may be quoted in a message, and must not reach a terminal as commands. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function usesColour(): boolean {
  return process.stdout.isTTY && !process.env.NO_COLOR;
}

/** The library's names that are not their flags in camel case. */
const OTHER_WORDS = new Map([
  ["params", "--param"],
  ["verifyLeaves", "verify --solve"],
  ["verifyOutline", "verify --leaves"],
]);

/** A message of the library's, with flags in place of its options. */
export function withFlags(message: string): string {
  return withOptionsAs(message, (name, value = "true") => {
    const flag = OTHER_WORDS.get(name) ?? `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    return value === "true" ? flag : `${flag} ${value}`;
  });
}

/** A URL may have a password before its host, or in its query. */
function withoutPasswords(message: string): string {
  return message.replace(/(rediss?:\/\/)\S*@/gi, "$1***@").replace(/(rediss?:\/\/[^\s?]*\?)\S+/gi, "$1***");
}

/** A message may quote the command line. */
export function tell(message: string): void {
  process.stderr.write(`${withoutPasswords(printable(withFlags(message)))}\n`);
}

export function notify(message: string): void {
  tell(`arbre: ${message}`);
}

export function refuseUsage(reason: string): never {
  throw new ArbreError("BAD_OPTION", reason);
}

export interface StatusLine {
  /** @param fields what a log for machines has in place of the text */
  show(text: string | string[], fields?: object): void;
  clear(): void;
}

/** Plain lines, or lines of JSON, each second at first and each minute in the end. */
function statusLog(isJson?: boolean): StatusLine {
  let due = 0;
  return {
    show(text, fields) {
      const now = performance.now();
      if (now < due) return;
      due = now + Math.min(Math.max(now / 20, 1000), 60_000);
      tell(isJson ? JSON.stringify(fields ?? { message: text }) : [text].flat().join(" | "));
    },
    clear() {},
  };
}

/** A line that is redrawn in place on a terminal, and is written nowhere else unless `--progress` asks for a log. */
export async function statusLine({ progress, json }: { progress?: boolean; json?: boolean }): Promise<StatusLine> {
  if (progress) return statusLog(json);
  if (!process.stderr.isTTY) return { show() {}, clear() {} };
  const { createLogUpdate } = await import("log-update");
  const update = createLogUpdate(process.stderr, { showCursor: true });
  return { show: (text) => update(printable([text].flat().join("\n"))), clear: update.clear };
}
