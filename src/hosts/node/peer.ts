// Drives another solver: one position a line in, `POSITION SCORE` out.
// execa would not be shorter: its versions for Node 20 neither end a shell's children nor time a silence.

import { spawn, spawnSync } from "node:child_process";
import { ArbreError } from "../../errors.js";
import { START } from "../../rules/notation/notation.js";

/** Far more than an answer takes, and little enough that a babbling peer cannot fill the memory. */
const MAX_BYTES_PER_ROW = 4096;

function peerError(reason: string, stderr = ""): ArbreError {
  const lastWords = stderr.trim().split("\n").pop();
  return new ArbreError("CHECK_FAILED", `the peer ${reason}${lastWords ? `: ${lastWords}` : ""}`);
}

function converse(command: string, lines: readonly string[], patience: number, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    // In a process group of its own, so that a shell's children can be ended with it. Windows ends a tree instead.
    const isGroup = process.platform !== "win32";
    const child = spawn(command, { shell: true, detached: isGroup });
    let output = "";
    let errors = "";
    const kill = (): void => {
      try {
        if (child.pid && isGroup) process.kill(-child.pid, "SIGKILL");
        else if (child.exitCode === null) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
      } catch {
        // It has ended already.
      }
    };
    const end = (error?: unknown): void => {
      clearTimeout(timer);
      process.off("exit", kill);
      signal?.removeEventListener("abort", abort);
      if (error) {
        kill();
        reject(error);
      } else resolve(output);
    };
    const abort = (): void => end(signal?.reason);
    const hangs = (): void =>
      end(peerError(`hangs: it neither answered nor ended for ${Math.round(patience / 1000)} s (see \`peerTimeout\`)`));
    const timer = setTimeout(hangs, Math.min(patience, 2 ** 31 - 1));
    process.on("exit", kill);
    signal?.addEventListener("abort", abort);
    child.on("error", (error) => end(peerError(`could not be started: ${error.message}`)));
    child.on("close", (code, killer) =>
      end(code === 0 ? undefined : peerError(`died with ${killer ?? `exit status ${code}`}`, errors)),
    );
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      timer.refresh();
      if (output.length > MAX_BYTES_PER_ROW * (lines.length + 1))
        end(peerError("printed far more than one answer a position"));
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      errors = (errors + text).slice(-500);
    });
    // A peer that stops reading is reported by how it ends.
    child.stdin.on("error", () => {}).end(lines.map((line) => `${line}\n`).join(""));
  });
}

function scoreIn(answer: string, position: string): number {
  const words = answer.trim().split(/\s+/);
  const [echo, score] = position === START && words[0] !== START ? [START, words[0]] : words;
  if (echo === position && /^[+-]?\d+$/.test(score)) return Number(score) + 0;
  throw peerError(`printed "${answer.slice(0, 80)}" where "${position} SCORE" was expected`);
}

/** Runs the peer from start to end on `positions`, and returns its scores. */
export async function askPeer(
  command: string,
  positions: readonly string[],
  patience: number,
  signal?: AbortSignal,
): Promise<number[]> {
  const output = await converse(
    command,
    positions.map((text) => (text === START ? "" : text)),
    patience,
    signal,
  );
  const answers = output.split("\n").filter((line) => line.trim() !== "");
  const scores = answers.slice(0, positions.length).map((answer, index) => scoreIn(answer, positions[index]));
  if (answers.length === positions.length) return scores;
  throw peerError(`printed ${answers.length} lines for ${positions.length} positions`);
}
