// A real redis-server on a free loopback port.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { launch, untilItSays } from "./command.js";

export const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;
export const PASSWORD = "s3cret-word";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function startRedis(port) {
  const server = launch("redis-server", [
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
  ]);
  await untilItSays(server, "stdout", "Ready to accept connections");
  return server;
}
