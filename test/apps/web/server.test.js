/** @module-tag long */

import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { arbre, kill, launch, ROOT, scratchFiles, start, untilItSays } from "../../support/command.js";

const file = scratchFiles();

test("the server isolates the page, and serves only its own files", async () => {
  const server = start("web --port 0 --size 8x7");
  try {
    await untilItSays(server, "stdout", "\n");
    const { hostname, port, search } = new URL(server.output.stdout);
    const ask = (path) =>
      new Promise((resolve) => get({ hostname, port, path }, (response) => resolve(response.resume())));
    expect([hostname, search]).toEqual(["127.0.0.1", "?size=8x7"]);
    expect((await ask("/?pos=44")).headers).toMatchObject({
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    });
    for (const path of [
      "/../../package.json",
      "/%2e%2e/%2e%2e/package.json",
      "/..%2f..%2fpackage.json",
      "/arbre/",
      "/%ff",
      "//../package.json",
      "/constructor",
      "/__proto__",
    ])
      expect([path, (await ask(path)).statusCode]).toEqual([path, 404]);
    expect(await arbre(`web --port ${port}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("it is taken"),
    });
  } finally {
    await kill(server);
  }
});

test("the server outlives a bad range and a removed file", async () => {
  for (const part of ["package.json", "dist/bundle", "dist/web"])
    cpSync(join(ROOT, part), file(`copy/${part}`), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), file("copy/node_modules"), "junction");
  const server = launch(process.execPath, [file("copy/dist/bundle/node/main.js"), "web", "--port", "0"]);
  try {
    await untilItSays(server, "stdout", "\n");
    const statusOf = async (path, headers) => (await fetch(server.output.stdout.trim() + path, { headers })).status;
    expect(await statusOf("", { range: "bytes=10-5" })).toBe(416);
    for (const range of ["bytes=10-+5", "bytes=--5", "x"]) expect(await statusOf("", { range })).toBe(200);
    rmSync(file("copy/dist/web/arbre/licences.txt"));
    expect([await statusOf("arbre/licences.txt"), await statusOf("")]).toEqual([404, 200]);
  } finally {
    await kill(server);
  }
});

test("static files replace their own older ones, and nobody else's", async () => {
  for (let round = 0; round < 2; round++)
    expect(await arbre("web --output", file("site"))).toMatchObject({ status: 0, stderr: "" });
  const assets = [...readFileSync(file("site/index.html"), "utf8").matchAll(/(?:href|src)="([^"]+)"/g)];
  expect(new Set(assets.map(([, path]) => existsSync(file(`site/${path}`))))).toEqual(new Set([true]));

  const other = file("site/index.html", "my own page");
  expect(await arbre("web --output", file("site"))).toMatchObject({ status: 2 });
  expect(readFileSync(other, "utf8")).toBe("my own page");
  expect(await arbre("web --output", other)).toMatchObject({ status: 2 });
});
