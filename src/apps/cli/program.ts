import { createRequire } from "node:module";
import { Command, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { refuseClashes } from "./clashes.js";
import { COMMANDS } from "./commands.js";
import { examples, RepeatableOption } from "./flags.js";
import { write } from "./output.js";
import { tell } from "./terminal.js";

const { version } = createRequire(import.meta.url)("#arbre-package");

export const program = new Command("arbre")
  .description("Solves Connect Four and other two-player games exactly, on all cores.")
  .version(version)
  .hook("preAction", (_, command) => refuseClashes(command))
  .addHelpText("after", examples("arbre solve", "arbre analyze 4453", "arbre solve --help"));

for (const command of COMMANDS) program.addCommand(command);

function explained(error: string): string {
  if (error.includes("unknown option '--margin'"))
    return "error: --margin works only in solve, analyze, batch, tree and play";
  return error.includes("unknown option '--zero-based'") ? `${error}\n(Did you mean --columns-from 0?)` : error;
}

/** Leaves the exit status to main.ts. */
function throwInsteadOfExiting(command: CommandUnknownOpts): void {
  command.configureOutput({ writeOut: write, outputError: (text) => tell(explained(text.trimEnd())) });
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}
throwInsteadOfExiting(program);

/** Of flags that set one thing, commander would keep the last and drop the rest. */
function refuseRepeats(command: CommandUnknownOpts): void {
  const given = new Map<string, string>();
  for (const option of command.options) {
    const isRepeatable = option instanceof RepeatableOption;
    command.on(`option:${option.name()}`, (value?: string) => {
      const text = isRepeatable || value === undefined ? `${option.long}` : `${option.long} ${value}`;
      const earlier = given.get(option.attributeName()) ?? text;
      if (earlier !== text) command.error(`error: ${earlier} and ${text} are both given: keep one`);
      given.set(option.attributeName(), text);
    });
  }
  command.commands.forEach(refuseRepeats);
}
refuseRepeats(program);
