// Runs the built command, as a user would.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, vi } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, "dist/bundle/node/main.js");

export function launch(program, args) {
  const child = spawn(program, args, { cwd: ROOT });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {});
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, ended };
}

/** Text is split at its spaces; a list holds arguments that must stay whole. */
export function start(words, ...whole) {
  return launch(process.execPath, [MAIN, ...words.split(" ").filter(Boolean), ...whole]);
}

export function arbre(words, ...whole) {
  return piped("", words, ...whole);
}

export function piped(input, words, ...whole) {
  const { child, ended } = start(words, ...whole);
  child.stdin.end(input);
  return ended;
}

export async function json(words, ...whole) {
  const { status, stdout, stderr } = await arbre(words, ...whole, "--json");
  if (status !== 0) throw new Error(`arbre ${words} exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** A function that names a file in a folder that goes when the tests end, and fills it if given content. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), "arbre-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, content) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

export function untilItSays({ output }, stream, text) {
  return vi.waitFor(() => expect(output[stream]).toContain(text), { timeout: 60_000, interval: 10 });
}

export function kill({ child, ended }, signal = "SIGKILL") {
  child.kill(signal);
  return ended;
}

/** Runs a line of shell, in which `arbre` is the built command. */
export function shell(script) {
  const { child, ended } = launch("bash", ["-c", `arbre() { "$0" "${MAIN}" "$@"; }; ${script}`, process.execPath]);
  child.stdin.end();
  return ended;
}
