import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { arbre, json, kill, scratchFiles, start, untilItSays } from "../support/command.js";
import { freePort, hasRedis, PASSWORD, startRedis } from "../support/redis.js";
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
  let port;
  let url;
  let server;
  let admin;
  let listener;
  const heard = [];
  const workers = [];

  async function startWorker(flags = "") {
    const worker = start(`worker --threads 1 --table 16MB ${flags} --redis`, url);
    workers.push(worker);
    await untilItSays(worker, "stderr", "ready");
    return worker;
  }

  /** Starts a solve, and waits until some of its subtrees have been handed out. */
  async function solveInProgress(words) {
    const solve = start(`solve --json --threads 1 ${words} --redis`, url);
    await vi.waitUntil(() => heard.some(({ ticket }) => ticket > 8), 60_000);
    return solve;
  }

  const resultOf = async ({ ended }) => JSON.parse((await ended).stdout);

  beforeAll(async () => {
    port = await freePort();
    url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
    server = await startRedis(port);
    admin = new Redis(url).on("error", () => {});
    listener = admin.duplicate().on("error", () => {});
    await listener.on("pmessage", (_, __, text) => text.endsWith("}") && heard.push(JSON.parse(text))).psubscribe("*");
  });

  afterEach(async () => {
    const ends = await Promise.all(workers.splice(0).map((worker) => kill(worker)));
    heard.length = 0;
    expect(JSON.stringify(ends)).not.toContain(PASSWORD);
  });

  afterAll(async () => {
    admin.disconnect();
    listener.disconnect();
    await kill(server);
  });

  test("serves two solves at once, and they leave no keys", async () => {
    await Promise.all([startWorker(), startWorker()]);
    const results = await Promise.all([json("solve --size 6x6 --redis", url), json("solve 35333571 --redis", url)]);
    expect(results.map(({ score }) => score)).toEqual([-1, -3]);
    expect(await admin.dbsize()).toBe(0);
  });

  test("outlasts its only worker", async () => {
    const first = await startWorker();
    const solve = await solveInProgress("--size 6x7");
    await kill(first);
    await startWorker();
    expect(await resultOf(solve)).toMatchObject({ plies: 41 });
    expect(await admin.dbsize()).toBe(0);
  });

  test("outlasts a restart of Redis", async () => {
    await startWorker();
    const solve = await solveInProgress("--size 6x7");
    await kill(server);
    server = await startRedis(port);
    expect(await resultOf(solve)).toMatchObject({ plies: 41 });
  });

  test("cancels a job that has become moot", async () => {
    await startWorker();
    await withSolver({ size: "12x4", redis: url }, async (solver) => {
      const stopped = await solver.solve("start", { split: "root", signal: AbortSignal.timeout(1000) });
      expect(stopped.outcome).toBe("unknown");
      heard.length = 0;
      await vi.waitUntil(() => heard.some(({ running }) => running?.length === 0), 3000);
    });
  });

  test("leaves a coordinator that was killed", async () => {
    const worker = await startWorker();
    await kill(await solveInProgress("--size 9x6"));
    // A worker asks the server whether anyone listens.
    await listener.punsubscribe("*");
    await untilItSays(worker, "stderr", "left a solve").finally(() => listener.psubscribe("*"));
    expect(await admin.dbsize()).toBe(0);
  });

  test.each(["coordinator", "server"])("outlasts a stall of its %s, and reports the workers' means", async (which) => {
    const worker = await startWorker();
    const solve = await solveInProgress("--size 6x7 --table 4MB");
    const { child } = which === "server" ? server : solve;
    child.kill("SIGSTOP");
    await sleep(11_000);
    child.kill("SIGCONT");
    expect(worker.output.stderr).not.toContain("left a solve");
    expect(await resultOf(solve)).toMatchObject({ plies: 41, threads: 1, tableBytes: 16 * 2 ** 20 });
    expect(solve.output.stderr).not.toContain("no worker");
  });

  test("loads only the module named on a worker's own command line", async () => {
    const game = "--game ./examples/domineering.js";
    const stranger = await startWorker("--game ./examples/kalah.js");
    const refused = await arbre(`solve ${game} --redis`, url);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/no worker serves this game/) });
    expect(stranger.output.stderr).toMatch(/declined/);
    await startWorker(game);
    expect(await json(`solve ${game} --redis`, url)).toMatchObject({ outcome: "loss" });
  });

  test("passes over malformed calls and jobs", async () => {
    const worker = await startWorker();
    const publish = (topic, message) => admin.publish(`arbre-3:0:${topic}`, JSON.stringify(message));
    await admin.publish("arbre-3:0:calls", "{");
    await publish("calls", null);
    await publish("calls", { solve: randomUUID(), hasEnded: false, rules: { game: "./examples/kalah.js" } });
    await untilItSays(worker, "stderr", "unknown game");

    const solve = randomUUID();
    await publish("calls", { solve, hasEnded: false, rules: { game: "connect4" } });
    const { worker: name } = await vi.waitUntil(() => heard.find(({ threads }) => threads), 20_000);
    const job = { ticket: 2, position: "4455", toMove: "first", bound: 1, nodes: 100 };
    for (const jobs of [null, [{ ...job, bound: "1" }], [{ ...job, ticket: 1, position: "48" }, job]])
      await publish(`${solve}:${name}`, jobs);
    await vi.waitFor(
      () =>
        expect(heard.filter(({ ticket }) => ticket)).toMatchObject([
          { ticket: 1, reason: expect.stringMatching(/no such column/) },
          { ticket: 2, bounds: { min: expect.any(Number) } },
        ]),
      20_000,
    );
    expect(await json("solve 35333571 --redis", url)).toMatchObject({ score: -3 });
  });

  test("solves a solid board", async () => {
    await startWorker();
    const solve = "solve --size 3x3x3 --line 3 --misere --threads 1";
    const [alone, together] = [await json(solve), await json(`${solve} --redis`, url)];
    expect(together).toMatchObject({ score: alone.score, exact: true });
  });

  test("builds a book", async () => {
    await startWorker();
    expect(await json("book build --size 6x5 --depth 1 --redis", url, "--output", file("6x5.book"))).toMatchObject({
      solved: 4,
    });
    expect(await json("book check", file("6x5.book"))).toMatchObject({ checked: 4, failed: 0 });
  });

  test("reports a wrong password without showing it", async () => {
    const { status, stderr } = await arbre("worker --redis", url.replace(PASSWORD, "wrong-word"));
    expect([status, stderr]).toEqual([2, expect.stringMatching(/WRONGPASS/)]);
    expect(stderr).not.toContain("wrong-word");
  });
});
