import { expect, test } from "vitest";
import { formatRoughly } from "../../dist/src/views/words.js";
import { arbre } from "../support/command.js";
import { solve } from "../support/solvers.js";

test("a stopped solve estimates the rest, and a larger board more; a finished one does not", {
  tags: "long",
}, async () => {
  const nodesLeft = async (size) => {
    const { secondsLeft, nodesPerSecond } = await solve({ size, threads: 1 }, "start", { nodes: 1e6 });
    return secondsLeft * nodesPerSecond;
  };
  const [small, large] = [await nodesLeft("8x5"), await nodesLeft("9x7")];
  expect([small > 1e6, large > 1000 * small]).toEqual([true, true]);
  expect(await solve({ size: "6x4" })).not.toHaveProperty("secondsLeft");
});

test("progress has a fraction and a time left that agree, or neither", async () => {
  const reports = [];
  await solve({ size: "8x5", misere: true }, "start", { nodes: 4e6, onProgress: (report) => reports.push(report) });
  expect(reports.some(({ fraction }) => fraction !== null)).toBe(true);
  for (const { fraction, seconds, secondsLeft } of reports) {
    expect(fraction).toBe(secondsLeft === null ? null : seconds / (seconds + secondsLeft));
  }
});

test("--progress logs plain lines to a pipe, which otherwise gets none", async () => {
  const [logged, quiet] = await Promise.all(
    ["--progress", ""].map((flag) => arbre(`solve --size 9x7 --time 2s ${flag}`)),
  );
  expect(logged.stderr).toMatch(/^(score \S+ to \S+ \| [ -~]+\n)+$/);
  expect(quiet.stderr).toBe("");
  expect(quiet.stdout).toMatch(/To finish +.*\(a rough estimate\)/);
});

test.each([
  [0.2, "about 1 second"],
  [113, "about 110 seconds"],
  [4000, "about 67 minutes"],
  [3e6, "about 35 days"],
  [1e15, "over 1,000 years"],
])("%d seconds are %s", (seconds, words) => expect(formatRoughly(seconds)).toBe(words));
