/** @module-tag long */

import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { arbre, ROOT, scratchFiles, shell } from "../../support/command.js";

const file = scratchFiles();
const CANNOT_WRITE = { status: 2, stderr: expect.stringMatching(/^arbre: cannot write .*\n$/) };
const PROVE = "prove --game tictactoe --threads 1";

describe.skipIf(process.platform === "win32")("output", () => {
  test.each([
    [`${PROVE} --output`, "proof.json"],
    ["tree --game tictactoe --threads 1 --output", "tree.dot"],
    ["bench --game tictactoe --threads 1 --repeat 1 --chart", "chart.svg"],
  ])("%s fails when the file cannot grow, and keeps the old one", async (command, name) => {
    const path = file(name, "old");
    expect(await shell(`ulimit -f 1; arbre ${command} ${path}`)).toMatchObject(CANNOT_WRITE);
    expect(readFileSync(path, "utf8")).toBe("old");
    expect(readdirSync(file(".")).filter((other) => other.startsWith("."))).toEqual([]);
  });

  test.skipIf(!existsSync("/dev/full")).each(["solve 121212", PROVE, "book export", "random --count 1000", "--help"])(
    "%s fails on a full device",
    async (command) => expect(await shell(`arbre ${command} > /dev/full`)).toMatchObject(CANNOT_WRITE),
  );

  test("that is cut short by a limit on size fails", async () => {
    expect(await shell(`ulimit -f 2; arbre random --count 1000 > ${file("cut.txt")}`)).toMatchObject(CANNOT_WRITE);
  });

  test("to a named pipe goes through it", async () => {
    const pipe = file("pipe");
    const { stdout } = await shell(`mkfifo ${pipe}; arbre verify ${pipe} & arbre ${PROVE} --output ${pipe}; wait`);
    expect([stdout, statSync(pipe).isFIFO()]).toEqual([expect.stringContaining("Verified"), true]);
  });

  test("to /dev/stdout is the proof alone, after what was there", async () => {
    const log = file("log.txt", "before\n");
    await shell(`arbre ${PROVE} --output /dev/stdout >> ${log}`);
    expect(readFileSync(log, "utf8")).toMatch(/^before\n\{.*\}\n$/);
    expect(JSON.parse((await arbre(`${PROVE} --output /dev/stdout`)).stdout)).toMatchObject({ outcome: "draw" });
  });

  test("follows a link, and keeps the file's mode", async () => {
    chmodSync(file("target.json", "old"), 0o600);
    symlinkSync("target.json", file("link.json"));
    await arbre(`${PROVE} --output`, file("link.json"));
    expect([lstatSync(file("link.json")).isSymbolicLink(), statSync(file("target.json")).mode & 0o777]).toEqual([
      true,
      0o600,
    ]);
    expect(readFileSync(file("target.json"), "utf8")).toContain("arbre-proof");
  });

  test("in a folder that takes no new file is refused before the work", async () => {
    mkdirSync(file("locked"));
    const locked = file("locked/proof.json", "old");
    chmodSync(file("locked"), 0o555);
    // Permissions do not bind root, but /proc does.
    const path = process.getuid() === 0 ? "/proc/self/comm" : locked;
    const ended = await arbre("prove --size 9x7 --output", path);
    chmodSync(file("locked"), 0o755);
    expect(ended).toMatchObject(CANNOT_WRITE);
  });

  test("that is closed early leaves a check failed", async () => {
    const { status } = await shell("set -o pipefail; arbre batch --check < <(yes '121212 3' | head -50000) | head -1");
    expect(status).toBe(1);
  });
});

test("a chart with another extension gets a notice", async () => {
  expect(await arbre("bench --game tictactoe --threads 1 --repeat 1 --chart", file("chart.png"))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("SVG"),
  });
});

test.runIf(process.platform === "linux")("the address space that the error asks for is enough", async () => {
  const solveWithin = (gigabytes) => shell(`ulimit -v ${gigabytes * 2 ** 20}; arbre solve --size 6x4 --threads 2`);
  const [, asked] = /needs (\d+)GB of address space and half a GB for each thread/.exec((await solveWithin(8)).stderr);
  expect(await solveWithin(Number(asked) + 1)).toMatchObject({ status: 0 });
});

test("the command writes to a pipe where its packages are installed by links", async () => {
  cpSync(join(ROOT, "dist/bundle"), file("linked/dist/bundle"), { recursive: true });
  cpSync(join(ROOT, "package.json"), file("linked/package.json"));
  for (const path of ["node_modules", "src", "dist/assets"]) symlinkSync(join(ROOT, path), file(`linked/${path}`));
  const command = `"${process.execPath}" ${file("linked/dist/bundle/node/main.js")} batch --game tictactoe`;
  expect(await shell(`echo b2 | ${command} | cat`)).toMatchObject({ stdout: "b2 0\n" });
});
