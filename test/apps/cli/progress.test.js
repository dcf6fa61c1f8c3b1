import { expect, test, vi } from "vitest";
import { valueFields } from "../../../dist/src/apps/cli/views/result.js";
import { formatTimeLeft } from "../../../dist/src/apps/views/words.js";
import { arbre, json, kill, start, untilItSays } from "../../support/command.js";
import { solve } from "../../support/solvers.js";

test("an estimate's range holds the true rest, and a solve that is only stopped has none", {
  tags: "long",
}, async () => {
  const run = (options) => solve({ size: "7x7", weak: true, threads: 1, table: "64MB" }, "start", options);
  const [whole, stopped, estimated] = await Promise.all([{}, { nodes: 1e5 }, { nodes: 15e5, estimate: true }].map(run));
  const { min, max } = estimated.secondsLeftRange;
  const truth = (whole.nodes - estimated.nodes) / estimated.nodesPerSecond;
  expect([min < truth, truth < max, max < 100 * min]).toEqual([true, true, true]);
  expect(stopped).not.toHaveProperty("secondsLeft");
});

test("--estimate says when it cannot tell, and gives 0 for a position that it solves", { tags: "long" }, async () => {
  const [vast, unpredicted, easy] = await Promise.all([
    json("solve --size 14x7 --weak --estimate --nodes 100000"),
    json("solve --size 9x7 --popout --estimate --nodes 100000"),
    json("solve 4455 --estimate"),
  ]);
  expect([vast.reason, unpredicted.reason]).toEqual([
    expect.stringMatching(/too early to tell/),
    expect.stringMatching(/no estimate/),
  ]);
  expect([vast.secondsLeft, unpredicted.secondsLeft]).toEqual([undefined, undefined]);
  expect(easy).toMatchObject({ outcome: "win", secondsLeft: 0, secondsLeftRange: { min: 0, max: 0 }, nodesLeft: 0 });
});

test("--progress --json has the line, which --try chooses, and each move's work", { tags: "long" }, async () => {
  const solving = start("solve --size 9x7 --weak --try 1,9,2 --try 3 --progress --json");
  const isOnLine = ({ line, moves }) => line?.join().startsWith("1,9,2") && moves[0].nodes > moves[4].nodes;
  const reports = () => solving.output.stderr.match(/^\{.*\}$/gm)?.map((text) => JSON.parse(text)) ?? [];
  const { moves, bounds } = await vi.waitUntil(() => reports().find(isOnLine), 60_000).finally(() => kill(solving));
  expect(bounds).toEqual({ min: -1, max: 1 });
  expect(moves.map(({ move, outcome }) => move + outcome)).toEqual([..."123456789"].map((move) => `${move}unknown`));
});

test("--try never changes a value, and a line that cannot be played is refused", async () => {
  const game = { size: "6x5", threads: 1 };
  expect(await solve(game, "33", { try: ["111", "6"] })).toMatchObject({ score: (await solve(game, "33")).score });
  await expect(solve(game, "33", { try: "3333" })).rejects.toThrow(/`try: "3333"`: .*full/);
});

test("--progress logs plain lines to a pipe, which otherwise gets none", { tags: "long" }, async () => {
  const [logged, quiet] = await Promise.all(
    ["--progress", ""].map((flag) => arbre(`solve --size 9x7 --time 2s ${flag}`)),
  );
  expect(logged.stderr).toMatch(/^(who wins is not known yet, after [ -~]+\n)+$/);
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
  expect(valueFields(estimate)).toContainEqual(["To finish", "at a guess, about 10 minutes (90 seconds to 3 hours)"]);
});

test("a solve of years gives warning, and one of a second on a large board does not", { tags: "long" }, async () => {
  const vast = start("solve --size 12x7 --weak --table 16MB");
  await untilItSays(vast, "stderr", "for hours").finally(() => kill(vast));
  expect(await arbre("solve --size 12x7 --weak --table 16MB 6,6,7,7")).toMatchObject({ status: 0, stderr: "" });
});
