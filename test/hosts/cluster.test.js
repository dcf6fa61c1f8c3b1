import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, Relay } from "bullmq";
import { describe, expect, test, vi } from "vitest";
import { PREFIX } from "../../dist/src/hosts/cluster/protocol.js";
import { Position } from "../../dist/src/index.js";
import { arbre, json, kill, scratchFiles, untilItSays } from "../support/command.js";
import { freePort, hasRedis, PASSWORD, useCluster } from "../support/redis.js";
import { withSolver } from "../support/solvers.js";

const file = scratchFiles();

if (!hasRedis) {
  if (process.env.REQUIRE_REDIS) throw new Error("REQUIRE_REDIS is set, but redis-server is not installed");
  process.stderr.write("The cluster tests are skipped: redis-server is not installed.\n");
}

test("with no server, a solve says so and keeps the password to itself", async () => {
  const url = `redis://:${PASSWORD}@127.0.0.1:${await freePort()}`;
  const { status, stderr } = await arbre("solve --redis", url);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/cannot use the Redis server/)]);
  expect(stderr + (await arbre(`batch --redis=${url}`)).stderr).not.toContain(PASSWORD);
});

describe.skipIf(!hasRedis)("a cluster", { tags: "long" }, () => {
  const cluster = useCluster();
  const { startWorker } = cluster;

  test("serves two solves at once, and they leave no keys", async () => {
    const workers = await Promise.all([startWorker(), startWorker("--threads 2")]);
    const { url } = cluster;
    const results = await Promise.all([json("solve --size 6x7 --redis", url), json("solve 35333571 --redis", url)]);
    expect(results.map(({ score }) => score)).toEqual([1, -3]);
    expect(results[0].threads).toBe(3);
    await vi.waitFor(async () => expect(await cluster.keysOfSolves()).toEqual([]), 10_000);
    await Promise.all(workers.map((worker) => kill(worker, "SIGINT")));
    await vi.waitFor(async () => expect(await cluster.admin.keys("*")).toEqual([]), 20_000);
  });

  test("keeps a small solve on one worker, and takes few more nodes than one thread for a larger one", async () => {
    await Promise.all([startWorker(), startWorker(), startWorker()]);
    const small = await json("solve --size 6x6 --weak --redis", cluster.url);
    expect(small.perThread).toHaveLength(1);
    const solve = "solve --size 6x9 --weak --threads 1";
    const limit = 2 * (await json(solve)).nodes;
    // How much is searched twice depends on when each worker gets a core, so the best of six runs counts.
    // Most runs stay under the limit, whereas workers that ignore each other's journals exceed it.
    let fewest = Infinity;
    for (let run = 0; run < 6 && fewest >= limit; run++) {
      const together = await json(`${solve} --redis`, cluster.url);
      expect([together.outcome, together.perThread.length]).toEqual(["win", 3]);
      fewest = Math.min(fewest, together.nodes);
    }
    expect(fewest).toBeLessThan(limit);
  });

  test("reads the journals of machines with other numbers of threads", async () => {
    await Promise.all([startWorker(), startWorker("--threads 9")]);
    await withSolver({ size: "6x7", threads: 9, redis: cluster.url }, async (solver) => {
      expect((await solver.session).shared.layout.reasons).toBeDefined();
      expect(await solver.solve()).toMatchObject({ plies: 41 });
    });
  });

  test("cancels a job that has become moot", async () => {
    await startWorker();
    await withSolver({ size: "12x4", redis: cluster.url }, async (solver) => {
      const isRunning = async () => (await cluster.keysOfSolves()).some((key) => key.endsWith(":lock"));
      const controller = new AbortController();
      const solving = solver.solve("start", { split: "root", weak: true, signal: controller.signal });
      await sleep(3000);
      await vi.waitUntil(isRunning, 20_000);
      controller.abort();
      expect((await solving).outcome).toBe("unknown");
      await vi.waitUntil(async () => !(await isRunning()), 3000);
    });
  });

  test.each(["", "--analyze", "--weak --columns-from 0"])("batch %s gives the rows of one machine", async (flags) => {
    await Promise.all([startWorker(), startWorker("--threads 2")]);
    const numbering = flags.includes("from") ? "--columns-from 0" : "";
    const { stdout: rows } = await arbre(
      `random --count ${flags === "--analyze" ? 30 : 300} --plies 10-30 ${numbering}`,
    );
    writeFileSync(file("rows.txt"), `${rows}1111111\n${rows}`);
    const run = async (...more) => {
      const { stdout, status } = await arbre(`batch --json --no-book ${flags}`, file("rows.txt"), ...more);
      const values = stdout.trim().split("\n").map(JSON.parse);
      return [
        status,
        values.map(({ position, outcome, score, error, bestMoves }) => [position, outcome, score, error, bestMoves]),
      ];
    };
    const alone = await run();
    expect(alone[1].length).toBeGreaterThan(60);
    expect(await run("--redis", cluster.url)).toEqual(alone);
  });

  test.each(["--size 6x6", "--size 7x5 --leaf-bounds"])("solves the leaves of an outline of %s", async (flags) => {
    await Promise.all([startWorker(), startWorker()]);
    await arbre(`prove ${flags} --outline --leaf-nodes 2000 --output`, file("leaves.outline"));
    const report = await json("verify --solve --redis", cluster.url, file("leaves.outline"));
    expect([report.valid, report.agreed > 10]).toEqual([true, true]);
  });

  test("loads only the module named on a worker's own command line", async () => {
    const game = "--game ./examples/domineering.js";
    const stranger = await startWorker("--game ./examples/kalah.js");
    const refused = await arbre(`solve ${game} --redis`, cluster.url);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/no worker serves this game/) });
    expect(stranger.output.stderr.match(/declined/g)).toHaveLength(1);
    await startWorker(game);
    expect(await json(`solve ${game} --redis`, cluster.url)).toMatchObject({ outcome: "loss" });
  });

  test("passes over malformed calls, and refuses malformed jobs", async () => {
    const worker = await startWorker();
    const options = { connection: cluster.admin, prefix: PREFIX };
    const relay = new Relay(options);
    const call = (solve, rules) => relay.publish("calls", JSON.stringify({ solve, rules }));
    for (const noise of ["{", null, "null"]) await relay.publish("calls", noise);
    await call(randomUUID(), { game: "./examples/kalah.js" });
    await untilItSays(worker, "stderr", "unknown game");

    const [solve, reports] = [randomUUID(), []];
    await relay.subscribe(`reports.${solve}`, ({ data }) => reports.push(JSON.parse(data)));
    await call(solve, { game: "connect4" });
    const queue = new Queue(`${solve}.parts`, options);
    const state = `[${Position.parse("4455").state.join()}]`;
    const job = (input) =>
      JSON.stringify({ kind: "search", input: { state, bound: 1, ...input }, limits: { nodes: 100 } });
    for (const data of ["{", job({ bound: "1" }), job({ state: "[1,2]" }), job()])
      await queue.add("search", data, { jobId: randomUUID() });
    await vi.waitUntil(() => reports.length === 5, 20_000).finally(() => Promise.all([relay.close(), queue.close()]));
    const refusal = { failure: expect.stringMatching(/malformed/) };
    expect(reports.filter(({ job }) => job)).toMatchObject([refusal, refusal, refusal, { output: { bounds: {} } }]);
    expect(await json("solve 35333571 --redis", cluster.url)).toMatchObject({ score: -3 });
  });

  test.each(["--size 3x3x3 --line 3 --misere", "--size 5x5 --popout", "--size 6x5 --cylinder"])(
    "solves %s",
    async (game) => {
      await Promise.all([startWorker(), startWorker("--threads 2")]);
      const solve = `solve ${game} --threads 1`;
      const [alone, together] = [await json(solve), await json(`${solve} --redis`, cluster.url)];
      expect(together).toMatchObject({ plies: alone.plies, exact: true });
    },
  );

  test("builds a book", async () => {
    await startWorker();
    const built = await json("book build --size 6x5 --depth 1 --redis", cluster.url, "--output", file("6x5.book"));
    expect(built).toMatchObject({ solved: 4 });
    expect(await json("book check", file("6x5.book"))).toMatchObject({ checked: 4, failed: 0 });
  });

  test("reports a wrong password without showing it", async () => {
    const { status, stderr } = await arbre("worker --redis", cluster.url.replace(PASSWORD, "wrong-word"));
    expect([status, stderr]).toEqual([2, expect.stringMatching(/WRONGPASS/)]);
    expect(stderr).not.toContain("wrong-word");
  });
});
