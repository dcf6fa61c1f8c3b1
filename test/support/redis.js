// A real redis-server on a free loopback port.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { launch, untilItSays } from "./command.js";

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
