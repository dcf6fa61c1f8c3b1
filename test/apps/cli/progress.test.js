import { describe, expect, test } from "vitest";
import { valueFields } from "../../../dist/src/apps/cli/views/result.js";
import { formatTimeLeft } from "../../../dist/src/apps/views/words.js";
import { Outlook } from "../../../dist/src/parallel/coordinator/outlook.js";
import { arbre } from "../../support/command.js";
import { solve } from "../../support/solvers.js";

test("a stopped solve gives a range that holds the true rest; a finished one gives none", {
  tags: "long",
}, async () => {
  const run = (limits) => solve({ size: "8x5", threads: 1, table: "64MB" }, "start", limits);
  const [whole, stopped] = [await run(), await run({ nodes: 4e6 })];
  const { min, max } = stopped.secondsLeftRange;
  const truth = (whole.nodes - stopped.nodes) / stopped.nodesPerSecond;
  expect([min < truth, truth < max, max < 100 * min]).toEqual([true, true, true]);
  expect(whole).not.toHaveProperty("secondsLeft");
});

test.each(["6x10", "6x13"])("early in %s there is no figure for the time left", { tags: "long" }, async (size) => {
  const reports = [];
  const result = await solve({ size, threads: 1, table: "16MB" }, "start", {
    weak: true,
    nodes: 3e5,
    onProgress: ({ fraction, secondsLeft }) => reports.push(fraction, secondsLeft),
  });
  expect([result.secondsLeft, ...new Set(reports)]).toEqual([undefined, null]);
});

describe("the outlook", () => {
  /** The nodes that it expects after tasks of 100 nodes, each of which settles the moves that it is given. */
  function nodesLeftAfter(tasks) {
    const branches = Array.from({ length: 8 }, () => ({ to: { isDecided: false, chance: 1 }, turnPasses: true }));
    const [search, running] = [
      { outlooks: new Map(), seconds: 1, nodes: 1 },
      { nodes: 0, tree: { root: { branches } } },
    ];
    new Outlook(search, "state").follow(running, { min: 1, max: 9 });
    for (const moves of tasks) {
      running.nodes += 100;
      for (const move of moves) branches[move].to.isDecided = true;
      running.onTaskEnd();
    }
    return search.outlooks.get("state")();
  }

  test("has a range once progress is steady", () => {
    const { min, likely, max } = nodesLeftAfter([[0], [1]]);
    expect([min < likely, likely > 50, likely < 200, likely < max]).toEqual([true, true, true, true]);
  });

  test.each([
    ["one task", [[0]]],
    ["no progress", [[], [], [], []]],
    ["progress that has stalled", [[0, 1], [], [], []]],
  ])("has none after %s", (_name, tasks) => expect(nodesLeftAfter(tasks)).toBeUndefined());
});

test("--progress logs plain lines to a pipe, which otherwise gets none", { tags: "long" }, async () => {
  const [logged, quiet] = await Promise.all(
    ["--progress", ""].map((flag) => arbre(`solve --size 9x7 --time 2s ${flag}`)),
  );
  expect(logged.stderr).toMatch(/^(score \S+ to \S+ \| [ -~]+\n)+$/);
  expect(quiet.stderr).toBe("");
});

test.each([
  [0.2, "about 1 second"],
  [113, "about 110 seconds"],
  [4000, "about 67 minutes"],
  [3e6, "about 35 days"],
  [1e15, "over 1,000 years"],
])("%d seconds are %s", (seconds, words) => expect(formatTimeLeft({ secondsLeft: seconds })).toBe(words));

test("a rough estimate is shown as its range", () => {
  const estimate = { secondsLeft: 600, secondsLeftRange: { min: 90, max: 9000 }, bounds: null, score: null };
  expect(valueFields(estimate)).toContainEqual(["To finish", "90 seconds to 3 hours more (a rough estimate)"]);
});
