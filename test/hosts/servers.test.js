// Servers that are set up in ways that a cluster cannot use, or only with care.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "node:tls";
import { Redis } from "ioredis";
import { describe, expect, test, vi } from "vitest";
import { arbre, kill, ROOT, scratchFiles, start, untilItSays } from "../support/command.js";
import { freePort, hasRedis, PASSWORD, startRedis } from "../support/redis.js";

const file = scratchFiles();
const SOLVE = "solve 35333571 --threads 1 --json --redis";

test("rediss, in any case, opens with a handshake that names the server", async () => {
  const names = [];
  const server = createServer({ SNICallback: (name, done) => done(new Error(names.push(name))) }).listen(
    0,
    "localhost",
  );
  await once(server, "listening");
  const { status } = await arbre(SOLVE, `REDISS://:${PASSWORD}@localhost:${server.address().port}`);
  server.close();
  expect([status, names[0]]).toEqual([2, "localhost"]);
});

test("a bare % in a password gets one line", async () => {
  expect(await arbre(SOLVE, `redis://:50%@127.0.0.1:${await freePort()}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^arbre: .*percent-encoded\n$/),
  });
});

async function withServer(settings, use) {
  const port = await freePort();
  const server = await startRedis(port, ...settings);
  try {
    await use((user = "") => `redis://${user}:${PASSWORD}@127.0.0.1:${port}`);
  } finally {
    await kill(server);
  }
}

async function solveWithWorker(url) {
  const worker = start("worker --threads 1 --table 4MB --redis", url);
  await untilItSays(worker, "stderr", "ready");
  return arbre(SOLVE, url).finally(() => kill(worker));
}

describe.skipIf(!hasRedis)("a server", { tags: "long" }, () => {
  const rules = /ACL SETUSER arbre (.*)/.exec(readFileSync(join(ROOT, "docs/long-solves.md"), "utf8"))[1];
  const user = (...more) => ["--user", "arbre", ...rules.replace("PASSWORD", PASSWORD).split(" "), ...more];
  const clustered = async () => [
    "--cluster-enabled",
    "yes",
    "--cluster-port",
    String(await freePort()),
    "--cluster-config-file",
    file(`nodes-${Math.random()}.conf`),
  ];

  test("with the manual's ACL serves solve after solve, in any database", () =>
    withServer(user(), async (urlOf) => {
      const url = `${urlOf("arbre")}/1`;
      const worker = start("worker --threads 1 --table 4MB --redis", url);
      await untilItSays(worker, "stderr", "ready");
      for (const _ of [1, 2]) expect(await arbre(SOLVE, url)).toMatchObject({ status: 0, stderr: "" });
      const admin = new Redis(urlOf());
      expect(await admin.acl("LOG").finally(() => admin.disconnect())).toEqual([]);
      await kill(worker);
    }));

  test.each([
    ["whose user has no keys", () => user("resetkeys"), /NOPERM/],
    ["whose user may not run scripts", () => user("-@scripting"), /NOPERM.*eval/],
    ["that is full", () => user("--maxmemory", "1"), /OOM/],
  ])("%s has its own error reported", (_name, settings, message) =>
    withServer(settings(), async (urlOf) => {
      for (const command of [SOLVE, "worker --redis"]) {
        const { status, stderr } = await arbre(command, urlOf("arbre"));
        expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
        expect(stderr.trim().split("\n")).toHaveLength(1);
      }
    }),
  );

  test("of a Redis Cluster serves, if it holds every slot", async () =>
    withServer(await clustered(), async (urlOf) => {
      const admin = new Redis(urlOf());
      await admin.call("CLUSTER", "ADDSLOTSRANGE", 0, 16_383);
      await vi.waitFor(async () => expect(await admin.call("CLUSTER", "INFO")).toContain("cluster_state:ok"), 20_000);
      admin.disconnect();
      expect(JSON.parse((await solveWithWorker(urlOf())).stdout)).toMatchObject({ score: -3 });
    }));
});
