import { createRequire } from "node:module";
import { Command, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { COMMANDS } from "./commands.js";
import { examples } from "./flags.js";
import { write } from "./output.js";
import { tell } from "./terminal.js";

const { version } = createRequire(import.meta.url)("#arbre-package");

export const program = new Command("arbre")
  .description("Solves Connect Four and other two-player games exactly, on all cores.")
  .version(version)
  .addHelpText("after", examples("arbre solve", "arbre analyze 4453", "arbre solve --help"));

for (const command of COMMANDS) program.addCommand(command);

function explained(error: string): string {
  return error.includes("unknown option '--margin'")
    ? "error: --margin works only in solve, analyze, batch, tree and play"
    : error;
}

/** Leaves the exit status to main.ts. */
function throwInsteadOfExiting(command: CommandUnknownOpts): void {
  command.configureOutput({ writeOut: write, outputError: (text) => tell(explained(text.trimEnd())) });
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}
throwInsteadOfExiting(program);
