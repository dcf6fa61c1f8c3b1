import { formatSeconds } from "../../views/words.js";

const WIDTH = 24;

/** A bar for the share done, with an estimate of the time left at the rate so far. */
export function formatProgressBar(share: number, seconds: number, detail: string): string {
  const done = Math.min(Math.max(share, 0), 1);
  const bar = "#".repeat(Math.floor(done * WIDTH)).padEnd(WIDTH, "-");
  const left = done > 0 ? `, about ${formatSeconds((seconds * (1 - done)) / done)} left` : "";
  return `[${bar}] ${Math.floor(done * 100)}% | ${detail}${left}`;
}
