// Each mishap leaves the right answer. Most of the time here is spent waiting, so the groups run side by side.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { arbre, json, kill, scratchFiles, untilItSays } from "../support/command.js";
import { hasRedis, useCluster } from "../support/redis.js";

const file = scratchFiles();
const SOLVE = "solve --size 6x7";
const RIGHT = { plies: 41 };

async function resultOf({ ended }) {
  const { stdout, stderr } = await ended;
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout);
}

function group(name, tests) {
  describe
    .skipIf(!hasRedis)
    .concurrent(name, { tags: "long" }, () =>
      describe("on a server of its own", { concurrent: false }, () => tests(useCluster())),
    );
}

async function stall({ child }, until) {
  child.kill("SIGSTOP");
  await until.finally(() => child.kill("SIGCONT"));
}

/** A proxy whose open connections can be made to swallow all traffic, as a firewall's may. New ones work. */
async function proxyTo(port) {
  const sockets = [];
  const server = createServer((client) => {
    const upstream = connect(port, "127.0.0.1");
    sockets.push(...[client, upstream].map((socket) => socket.on("error", () => {})));
    client.pipe(upstream).pipe(client);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    port: server.address().port,
    swallow: () => sockets.map((socket) => socket.unpipe().resume()),
    close: () => [server.close(), ...sockets.map((socket) => socket.destroy())],
  };
}

group("a worker", ({ startWorker, inProgress }) => {
  test.each(["SIGKILL", "SIGINT"])("that gets %s leaves its job to the next", async (signal) => {
    const first = await startWorker();
    const solve = await inProgress(SOLVE);
    await kill(first, signal);
    await startWorker();
    expect(await resultOf(solve)).toMatchObject(RIGHT);
  });

  test("may leave a batch of short jobs at any moment", async () => {
    writeFileSync(file("rows.txt"), (await arbre("random --count 20000 --plies 28")).stdout);
    let worker = await startWorker();
    const batch = await inProgress(`batch ${file("rows.txt")}`);
    for (let leavers = 0; leavers < 6; leavers++) {
      await Promise.race([untilItSays(worker, "stderr", "joined").then(() => sleep(250)), batch.ended]);
      await kill(worker, "SIGINT");
      worker = await startWorker();
    }
    const { stdout, stderr, status } = await batch.ended;
    expect(status, stderr).toBe(0);
    expect(stdout.match(/"exact":true/g)).toHaveLength(20000);
  });

  test("that stalls loses its job, and serves again later", async () => {
    const first = await startWorker();
    const solve = await inProgress(SOLVE);
    const second = startWorker();
    await stall(first, solve.ended);
    expect(await resultOf(solve)).toMatchObject(RIGHT);
    await kill(await second);
    expect(await resultOf(await inProgress(SOLVE))).toMatchObject(RIGHT);
  });
});

group("a server", (cluster) => {
  const { startWorker, inProgress } = cluster;

  test("may restart, and forget everything", async () => {
    await startWorker();
    const solve = await inProgress(SOLVE);
    await cluster.restart();
    expect(await resultOf(solve)).toMatchObject(RIGHT);
  });

  test("may be busy while the others connect again, and may close idle connections", async () => {
    await cluster.restart("--timeout", "2", "--busy-reply-threshold", "50");
    const worker = await startWorker();
    await sleep(4000);
    expect(worker.output.stderr.trim().split("\n")).toHaveLength(1);
    const solve = await inProgress(SOLVE);
    const spin = "local from = redis.call('TIME')[1] while redis.call('TIME')[1] - from < 7 do end";
    await cluster.admin.pipeline().client("KILL", "TYPE", "normal").eval(spin, 0).exec();
    expect(await resultOf(solve)).toMatchObject(RIGHT);
    expect(await json("solve 35333571 --redis", cluster.url)).toMatchObject({ score: -3 });
  });

  test("that has gone does not keep a solve or a worker from ending", async () => {
    const worker = await startWorker();
    const solve = await inProgress("solve --size 9x6");
    await stall(cluster.server, Promise.all([kill(solve, "SIGINT"), kill(worker, "SIGINT")]));
    expect(await resultOf(solve)).toMatchObject({ outcome: "unknown" });
  });
});

group("a connection", (cluster) => {
  test("that is dropped in silence is made again", async () => {
    const proxy = await proxyTo(cluster.port);
    const url = cluster.url.replace(cluster.port, proxy.port);
    await cluster.startWorker("", url);
    const solve = await cluster.inProgress(SOLVE, url);
    proxy.swallow();
    expect(await resultOf(solve).finally(proxy.close)).toMatchObject(RIGHT);
  });

  test.each(["coordinator", "server"])("outlasts a stall of its %s, with the worker's table", async (which) => {
    const worker = await cluster.startWorker();
    const solve = await cluster.inProgress(`${SOLVE} --table 4MB`);
    await stall(which === "server" ? cluster.server : solve, sleep(8000));
    expect(await resultOf(solve)).toMatchObject({ ...RIGHT, threads: 1, tableBytes: 16 * 2 ** 20 });
    expect(worker.output.stderr.match(/joined/g)).toHaveLength(1);
  });
});

group("a coordinator that is killed", (cluster) => {
  test("resumes from its checkpoint, and a worker that starts later removes its queues", async () => {
    const first = await cluster.startWorker();
    const solve = `${SOLVE} --checkpoint ${file("6x7.book")}`;
    const killed = await cluster.inProgress(solve);
    await vi.waitUntil(() => readFileSync(file("6x7.book"), "utf8").split("\n").length > 20, 60_000);
    await Promise.all([kill(killed), kill(first)]);
    await cluster.startWorker();
    expect(await json(`${solve} --redis`, cluster.url)).toMatchObject(RIGHT);
    await vi.waitFor(async () => expect(await cluster.keysOfSolves()).toEqual([]), 30_000);
  });

  test("makes room for another, whoever else listens to the server", async () => {
    const listener = cluster.admin.duplicate();
    await listener.psubscribe("*");
    const worker = await cluster.startWorker();
    const solves = [];
    while (solves.length < 4) solves.push(await cluster.inProgress("solve --size 9x6"));
    await Promise.all(solves.map((solve) => kill(solve)));
    await untilItSays(worker, "stderr", "left a solve").finally(() => listener.disconnect());
    expect(await json("solve 35333571 --redis", cluster.url)).toMatchObject({ score: -3 });
  });
});
