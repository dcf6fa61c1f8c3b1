// Checks the command against the expected.json of each folder in ../shared/formats.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const MAIN = resolve("dist/bundle/node/main.js");
const FOLDERS = ["more", "chat", "programs", "datasets"].map((name) => resolve("../shared/formats", name));
const arbre = (args, cwd) => spawnSync(process.execPath, [MAIN, ...args], { cwd, encoding: "utf8" });
const rowsIn = (text) => text.trim().split("\n").map(JSON.parse);

/** The rows that a command draws, which are the same however the position was written. */
function boardOf(args, position) {
  const takesValue = (word) => /^--(first|marks)$/.test(word);
  const rules = args
    .slice(1, -1)
    .filter((word, at, all) => !/^--(file|check|judge)$/.test(word) && !takesValue(word) && !takesValue(all[at - 1]));
  return arbre(["solve", ...rules, "--nodes", "1", "--threads", "1", position])
    .stdout.split("\n\n")[1]
    .split("\n");
}

/** Without gravity a board may be upside down, since programs count rows from either end. */
function isSameBoard(args, one, other) {
  const [rows, otherRows] = [one, other].map((position) =>
    boardOf(args, position).map((row) => row.replace(/^\d+ /, "")),
  );
  return [otherRows, [...otherRows.slice(0, -1).reverse(), otherRows.at(-1)]].some((image) => `${image}` === `${rows}`);
}

function faultIn({ folder, args: words, moves, values, mayRefuse }) {
  const args = words.map((word) => (word.startsWith("examples/") ? resolve(word) : word));
  const { status, stdout, stderr } = arbre([...args, "--json"], folder);
  if (status !== 0) return mayRefuse && stderr !== "" && !/\n\s+at /.test(stderr) ? undefined : stderr;
  const rows = rowsIn(stdout);
  const agrees = (row, index) =>
    Object.entries(values[index]).every(([name, value]) => row[name] === value) &&
    (row.position === moves[index] || isSameBoard(args, row.position, moves[index]));
  return rows.length === values.length && rows.every(agrees) ? undefined : stdout;
}

const entries = FOLDERS.flatMap((folder) =>
  JSON.parse(readFileSync(resolve(folder, "expected.json"), "utf8")).map((entry) => ({ ...entry, folder })),
);
const faults = entries.map((entry) => [entry.args.at(-1), faultIn(entry)]).filter(([, fault]) => fault !== undefined);
for (const [name, fault] of faults) console.log(`FAILED ${name}: ${fault}`);
console.log(`${entries.length - faults.length} of ${entries.length} forms hold`);
process.exitCode = faults.length > 0 || entries.length === 0 ? 1 : 0;
