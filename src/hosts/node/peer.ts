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

/** Gives `hear` each line that the peer prints. If that throws, the peer is ended. */
function converse(
  command: string,
  lines: readonly string[],
  patience: number,
  hear: (line: string) => void,
  signal?: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    // In a process group of its own, so that a shell's children can be ended with it. Windows ends a tree instead.
    const isGroup = process.platform !== "win32";
    const child = spawn(command, { shell: true, detached: isGroup });
    let unheard = "";
    let bytes = 0;
    let hasEnded = false;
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
      hasEnded = true;
      clearTimeout(timer);
      process.off("exit", kill);
      signal?.removeEventListener("abort", abort);
      if (error) {
        kill();
        reject(error);
      } else resolve();
    };
    const abort = (): void => end(signal?.reason);
    const hangs = (): void =>
      end(peerError(`hangs: it neither answered nor ended for ${Math.round(patience / 1000)} s (see \`peerTimeout\`)`));
    const timer = setTimeout(hangs, Math.min(patience, 2 ** 31 - 1));
    process.on("exit", kill);
    signal?.addEventListener("abort", abort);
    child.on("error", (error) => end(peerError(`could not be started: ${error.message}`)));
    const take = (text: string): void => {
      const whole = (unheard + text).split("\n");
      unheard = whole.pop() as string;
      try {
        for (const line of whole) if (!hasEnded && line.trim() !== "") hear(line);
      } catch (error) {
        end(error);
      }
    };
    child.on("close", (code, killer) => {
      if (code === 0) take("\n");
      end(code === 0 ? undefined : peerError(`died with ${killer ?? `exit status ${code}`}`, errors));
    });
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (hasEnded) return;
      timer.refresh();
      take(text);
      bytes += text.length;
      if (bytes > MAX_BYTES_PER_ROW * (lines.length + 1)) end(peerError("printed far more than one answer a position"));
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
  onScore?: (score: number) => void,
): Promise<number[]> {
  const scores: number[] = [];
  let answers = 0;
  const hear = (answer: string): void => {
    if (answers++ >= positions.length) return;
    const score = scoreIn(answer, positions[scores.length]);
    scores.push(score);
    onScore?.(score);
  };
  const lines = positions.map((text) => (text === START ? "" : text));
  await converse(command, lines, patience, hear, signal);
  if (answers === positions.length) return scores;
  throw peerError(`printed ${answers} lines for ${positions.length} positions`);
}
