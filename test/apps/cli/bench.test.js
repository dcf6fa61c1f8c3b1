/** @module-tag long */

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { expect, test, vi } from "vitest";
import { arbre, json, kill, launch, MAIN, ROOT, scratchFiles, start } from "../../support/command.js";

const file = scratchFiles();
const suite = file("suite.txt", "35333571 -3\n226744515337 7\n");
const QUICK = "bench --threads 1 --repeat 1 --table 4MB --suite";

test("there is a run for each configuration, and one thread repeats its node count", async () => {
  const { version, runs } = await json(
    "bench --threads 1,2 --split root,adaptive --repeat 2 --table 4MB --chart",
    file("chart.svg"),
    "--suite",
    suite,
  );
  expect([version, runs.map(({ threads, split }) => `${threads} ${split}`)]).toEqual([
    1,
    ["1 root", "2 root", "1 adaptive", "2 adaptive"],
  ]);
  for (const { threads, samples, seconds, nodesPerSecond, speedup, efficiency, loss } of runs) {
    expect(efficiency + loss.extraNodes + loss.idle + loss.slowerNodes).toBeCloseTo(1, 9);
    expect(Math.min(seconds, nodesPerSecond, speedup)).toBeGreaterThan(0);
    if (threads === 1) expect(samples[0].nodes).toBe(samples[1].nodes);
  }
  expect(readFileSync(file("chart.svg"), "utf8")).toMatch(/^<svg.*ideal.*idle time.*root, 4MB: 2\*? threads/s);
});

test("the CSV has a row for each run", async () => {
  const { stdout } = await arbre("bench --threads 1,2 --repeat 1 --table 4MB --csv --suite", suite);
  const { data } = Papa.parse(stdout.trim(), { header: true, dynamicTyping: true });
  expect(data).toMatchObject([
    { threads: 1, speedup: 1, lossIdle: 0, game: expect.stringContaining("7 columns"), suite, mode: "solve" },
    { threads: 2, nodes: expect.any(Number), lossSlowerNodes: expect.any(Number) },
  ]);
  expect((await arbre("count --game tictactoe --depth 1 --csv")).stdout).toBe(
    "ply,paths,positions,games\n0,1,1,0\n1,9,9,0\ntotal,10,10,0\n",
  );
});

test("a wrong score fails, and names its row", async () => {
  expect(await arbre(QUICK, file("wrong.txt", "112233 18\n226744515337 6\n"))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/line 2 \(226744515337\)/),
  });
});

test.each([
  "--size 9x7 --table 4MB --time 100ms",
  "--game tictactoe --batch",
  "--game nim --suite opening",
  "--suite midgame --batch --verbose",
])("bench %s", async (flags) => {
  expect(await arbre(`bench --threads 1 --repeat 1 ${flags}`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/nodes\/s/),
  });
});

test("a peer is timed, and its scores are checked", async () => {
  const { runs } = await json(QUICK, suite, "--peer", `"${process.execPath}" "${MAIN}" batch --threads 1`);
  expect(runs[0].peerRatio).toBeGreaterThan(0);
});

test.each([
  ["process.exit(3)", /died with exit status 3/],
  ["console.log('hello')", /printed "hello"/],
  ["console.log('35333571 -3\\n226744515337 5')", /the peer says 5/],
  ["setInterval(() => {}, 1000)", /hangs/],
])("a peer that runs %s gets a clear error", async (code, message) => {
  const peer = `"${process.execPath}" "${file("peer.cjs", code)}"`;
  expect(await arbre(QUICK, suite, "--peer", peer, "--peer-timeout", "3s")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

test("a baseline is compared only beyond the noise, and only on the same work", async () => {
  const thrice = "bench --threads 1 --repeat 3 --table 4MB --suite";
  const saved = await json(thrice, suite);
  const verdictAgainst = async (seconds) => {
    for (const [index, sample] of saved.runs[0].samples.entries()) sample.seconds = seconds[index];
    return (await json(thrice, suite, "--baseline", file("baseline.json", JSON.stringify(saved)))).runs[0].baseline
      .verdict;
  };
  expect(await verdictAgainst([1e4, 1e4, 1e4])).toBe("faster");
  expect(await verdictAgainst([1e-6, 1e4, 1e4])).toBe("within the noise");
  expect(await arbre("bench --baseline", file("baseline.json"))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/other positions/),
  });
});

test("SIGTERM ends the peer too", async () => {
  const source = `require("fs").writeFileSync(${JSON.stringify(file("pid"))}, String(process.pid)); setInterval(() => {}, 1000)`;
  const bench = start(QUICK, suite, "--peer", `"${process.execPath}" "${file("endless.cjs", source)}"`);
  const pid = await vi.waitUntil(() => existsSync(file("pid")) && Number(readFileSync(file("pid"), "utf8")), 60_000);
  expect(await kill(bench, "SIGTERM")).toMatchObject({ status: 130 });
  // An orphan that has been killed may stay in the table of processes for a while.
  const state = () => spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  await vi.waitFor(() => expect(state()).toMatch(/^(?:Z.*)?$/), 5000);
});

test("the warm-up ends, however often memory is collected", async () => {
  const script = `import { benchmark } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/src/index.js")))};
    setInterval(gc, 20).unref();
    await benchmark({ size: "9x7", table: ["1MB"], threads: [1], repeat: 1, nodes: 1e15, onProgress: () => process.exit(7) });`;
  expect(await launch(process.execPath, ["--expose-gc", file("warm.mjs", script)]).ended).toMatchObject({ status: 7 });
});

test("--markdown gives the same table, ready to paste", async () => {
  const { stdout } = await arbre("bench --game tictactoe --threads 1 --repeat 1 --markdown");
  expect(stdout).toMatch(/^- Machine.*\n\n\| threads \| time to solve \|.*\|\n\| --- \|.*\|\n\| 1 \| .*\|\n\n- Pool/s);
});
