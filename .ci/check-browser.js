// Builds a page with Vite in a project that has the tarball installed, and runs it in Chromium.
//
//   node .ci/check-browser.js PROJECT [--full]    with --full, the empty 7x6 board is timed against Node

import { strict as assert } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer, preview } from "vite";
import { ISOLATION, launchChromium } from "../test/support/browser.js";

const [root, full] = process.argv.slice(2);
const quietly = { root, configFile: false, logLevel: "warn" };
const host = "127.0.0.1";

writeFileSync(join(root, "index.html"), '<script type="module" src="./page.js"></script>');
writeFileSync(join(root, "page.js"), 'import * as arbre from "arbre";\nglobalThis.arbre = arbre;');
mkdirSync(join(root, "public"), { recursive: true });
copyFileSync("examples/hex.js", join(root, "public/hex.js"));
await build(quietly);
const bundled = readdirSync(join(root, "dist/assets")).map((name) =>
  readFileSync(join(root, "dist/assets", name), "utf8"),
);
assert.equal(/["'`]node:\w+|piscina|ioredis|bullmq|browser-external/i.exec(bundled.join())?.[0], undefined);

/** These run in the page. */
async function solve([position, options]) {
  const solver = new arbre.Solver(options);
  return solver.solve(position).finally(() => solver.close());
}

async function abortMilliseconds(split) {
  const solver = new arbre.Solver({ size: "9x7", table: "16MB" });
  const controller = new AbortController();
  const solving = solver.solve("start", { signal: controller.signal, split });
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const start = performance.now();
  controller.abort();
  const { outcome } = await solving;
  const milliseconds = performance.now() - start;
  const { plies } = await solver.solve("4455", { time: "20s" });
  await solver.close();
  return { outcome, milliseconds, plies };
}

const browser = await launchChromium();

async function inPage(server, check) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => globalThis.arbre);
  await check(page);
  await page.close();
  await server.close();
}

async function checkSolving(page, threads, hasModules) {
  const solved = await page.evaluate(solve, ["35333571", { threads: 2 }]);
  assert.deepEqual([solved.score, solved.threads], [-3, threads]);
  assert.equal((await page.evaluate(solve, ["44", { book: "builtin" }])).fromBook, true);
  if (hasModules)
    assert.equal((await page.evaluate(solve, ["start", { game: "./hex.js", size: "3x3" }])).outcome, "win");
  for (const split of ["adaptive", "root"]) {
    const { outcome, milliseconds, plies } = await page.evaluate(abortMilliseconds, split);
    console.log(`${threads} thread(s), ${split} split: an abort took ${milliseconds.toFixed(0)} ms`);
    assert.deepEqual([outcome, plies, milliseconds < 2000], ["unknown", 3, true]);
  }
}

async function checkExplorer() {
  const server = spawn(join(root, "node_modules/.bin/arbre"), ["web", "--port", "0"]);
  try {
    const [url] = await once(server.stdout, "data");
    const page = await browser.newPage();
    await page.goto(`${String(url).trim()}?pos=226744515337`);
    await page.getByRole("heading", { name: "Red wins in 17" }).waitFor();
  } finally {
    server.kill();
  }
}

async function timeAgainstNode(page) {
  for (let pair = 0; pair < 5; pair++) {
    const inNode = JSON.parse(execFileSync("npx", ["arbre", "solve", "--threads", "2", "--json"], { cwd: root }));
    const { score, seconds, threads } = await page.evaluate(solve, ["start", { threads: 2 }]);
    assert.equal(score, 1);
    console.log(
      `${seconds.toFixed(2)} s on ${threads} thread(s), ${(seconds / inNode.seconds).toFixed(2)} times Node's on 2`,
    );
  }
}

for (const [headers, threads] of [
  [ISOLATION, 2],
  [{}, 1],
]) {
  await inPage(await preview({ ...quietly, preview: { host, headers } }), async (page) => {
    await checkSolving(page, threads, true);
    if (full) await timeAgainstNode(page);
  });
}
const development = await createServer({ ...quietly, server: { host, headers: ISOLATION } });
await inPage(await development.listen(), (page) => checkSolving(page, 2, false));
await checkExplorer();
await browser.close();
console.log("The package works in a browser.");
