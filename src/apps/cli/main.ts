#!/usr/bin/env node
import { existsSync } from "node:fs";
import { CommanderError } from "@commander-js/extra-typings";
import { ArbreError } from "../../index.js";
import { flush } from "./output.js";
import { program } from "./program.js";
import { EXIT, notify } from "./terminal.js";

process.stderr.on("error", () => {});

/** A diagram whose empty cells are dashes would be taken for a flag. */
function withoutLeadingDashes(argument: string): string {
  return /^-[-xo_12]*(?:\/[-xo_12]+)+$/i.test(argument) ? argument.replaceAll("-", ".") : argument;
}

/** In a checkout, someone who has changed the code must not time the old code unawares. A package has no such file. */
async function warnOfStaleBuild(): Promise<void> {
  const stamps = new URL("../../../.build/stamps.js", import.meta.url);
  if (existsSync(stamps) && (await import(stamps.href)).isStale())
    notify("the source has changed since this was built: run `npm run build`");
}

try {
  await warnOfStaleBuild();
  await program.parseAsync(process.argv.map(withoutLeadingDashes));
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.badUsage;
  else if (error instanceof ArbreError) {
    notify(error.message);
    if (process.exitCode !== EXIT.interrupted)
      process.exitCode = error.code === "CHECK_FAILED" ? EXIT.checkFailed : EXIT.badUsage;
  } else if (process.exitCode !== EXIT.interrupted) throw error;
}
await flush();
// Input that is still open, such as a terminal, would keep the process alive.
process.stderr.write("", () => process.exit());
