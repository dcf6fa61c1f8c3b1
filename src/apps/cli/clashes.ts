// No output may replace a file that the same command reads or writes.

import type { CommandUnknownOpts } from "@commander-js/extra-typings";
import { identityOf } from "../../hosts/files/identity.js";
import { refuseUsage } from "./terminal.js";

const OUTPUTS = ["output", "chart", "summary", "trace"];
const INPUTS = ["checkpoint", "book", "file", "game", "proof", "baseline", "suite"];
const STANDARD_INPUT = 0;

export function refuseClashes(command: CommandUnknownOpts): void {
  const flags = command.opts();
  const filesOf = (name: string): [string, string | number][] =>
    [flags[name]].flat().flatMap((path) => (typeof path === "string" ? [[`--${name}`, path]] : []));
  // A book that is built or merged into only gains entries.
  if (command.name() === "merge") return;
  const inputs = INPUTS.filter((name) => name !== "book" || command.name() !== "build").flatMap(filesOf);
  const others: typeof inputs = [
    ...inputs,
    ...command.args.map((path): [string, string] => ["the argument", path]),
    ["standard input", STANDARD_INPUT],
  ];
  for (const [name, path] of OUTPUTS.flatMap(filesOf)) {
    const identity = identityOf(path);
    const [clash] = others.find(([, other]) => identity !== undefined && identityOf(other) === identity) ?? [];
    if (clash) refuseUsage(`${clash} and ${name} are the same file, ${path}: they must differ`);
    others.push([name, path]);
  }
}
