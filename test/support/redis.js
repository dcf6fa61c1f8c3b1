// A real redis-server on a free loopback port.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { Redis } from "ioredis";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import { kill, launch, start, untilItSays } from "./command.js";

/** REDIS_SERVER=valkey-server runs the same tests on Valkey. */
const PROGRAM = process.env.REDIS_SERVER ?? "redis-server";
export const hasRedis = spawnSync(PROGRAM, ["--version"]).status === 0;
export const PASSWORD = "s3cret-word";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function startRedis(port, ...settings) {
  const server = launch(PROGRAM, [
    "--port",
    String(port),
    "--bind",
    "127.0.0.1",
    "--save",
    "",
    "--dir",
    tmpdir(),
    "--requirepass",
    PASSWORD,
    ...settings,
  ]);
  await untilItSays(server, "stdout", "Ready to accept connections");
  return server;
}

/** A server for the tests of one `describe`. Each test's workers end with it, and the server forgets all. */
export function useCluster() {
  const workers = [];
  const cluster = {
    async startWorker(flags = "", url = cluster.url) {
      const worker = start(
        `worker --table 16MB ${flags.includes("--threads") ? flags : `--threads 1 ${flags}`} --redis`,
        url,
      );
      workers.push(worker);
      await untilItSays(worker, "stderr", "ready");
      return worker;
    },
    keysOfSolves: () => cluster.admin.keys("*:*.[pr][ao][rw]*:*"),
    /** Starts a command, and waits until some of its jobs have been done. */
    async inProgress(words, url = cluster.url) {
      const known = await cluster.keysOfSolves();
      const running = start(`${words} --json --threads 1 --redis`, url);
      const hasBegun = async () => {
        const events = (await cluster.keysOfSolves()).find((key) => key.endsWith(":events") && !known.includes(key));
        return events && (await cluster.admin.xlen(events)) > 12;
      };
      await vi.waitUntil(hasBegun, { timeout: 60_000, interval: 10 });
      return running;
    },
    async restart(...settings) {
      if (cluster.server) await kill(cluster.server);
      cluster.server = await startRedis(cluster.port, ...settings);
    },
  };
  beforeAll(async () => {
    cluster.port = await freePort();
    cluster.url = `redis://:${PASSWORD}@127.0.0.1:${cluster.port}`;
    await cluster.restart();
    cluster.admin = new Redis(cluster.url, { maxRetriesPerRequest: null }).on("error", () => {});
  });
  afterEach(async () => {
    const ends = await Promise.all(workers.splice(0).map((worker) => kill(worker)));
    expect(JSON.stringify(ends)).not.toContain(PASSWORD);
    await cluster.admin.flushall();
  });
  afterAll(async () => {
    cluster.admin.disconnect();
    await kill(cluster.server);
  });
  return cluster;
}
