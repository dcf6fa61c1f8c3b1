// No file of the user's is ever lost.
/** @module-tag long */

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs, { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { Draft } from "../../dist/src/hosts/files/draft.js";
import { isLeftBehind, newOwnedName } from "../../dist/src/hosts/files/owner.js";
import { arbre, json, kill, scratchFiles, shell, start } from "../support/command.js";

const file = scratchFiles();
const until = (isSo) => vi.waitUntil(isSo, { timeout: 60_000, interval: 10 });
const LONG_SOLVE = "solve --size 9x7 --threads 1 --table 16MB --checkpoint";

test("no output replaces an input or a book, by any name", async () => {
  const [book, moves] = [file("b.book"), file("moves.txt", "11")];
  await json("solve --size 4x4 --checkpoint", book);
  symlinkSync(".", file("here"));
  linkSync(moves, file("linked.txt"));
  const before = readFileSync(book, "utf8");
  for (const command of [
    `prove --outline --book ${book} --output ${book}`,
    `prove --checkpoint ${book} --output ${file("here/b.book")}`,
    `prove --checkpoint ${file("new.book")} --output ${file("here/new.book")}`,
    `prove --output ${book}`,
    `tree --file ${moves} --output ${file("linked.txt")}`,
    `tree - --output ${moves} < ${moves}`,
    `bench --suite ${moves} --chart ${moves}`,
  ])
    expect(await shell(`arbre ${command} --size 4x4`), command).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/same file|is a book/),
    });
  expect([readFileSync(book, "utf8"), readFileSync(moves, "utf8")]).toEqual([before, "11"]);
});

test("a paused writer keeps its lock, through a link too, and a dead one loses it", async () => {
  symlinkSync("paused.book", file("link.book"));
  const first = start(LONG_SOLVE, file("link.book"));
  onTestFinished(() => kill(first));
  await until(() => existsSync(file("paused.book")));
  first.child.kill("SIGSTOP");
  await sleep(4000);
  const second = () => arbre(`${LONG_SOLVE} ${file("paused.book")} --nodes 1`);
  expect(await second()).toMatchObject({ status: 2, stderr: expect.stringMatching(/another process is writing/) });
  await kill(first);
  expect(await second()).toMatchObject({ status: 0 });
  expect(existsSync(file("paused.book.lock"))).toBe(false);
});

test.runIf(process.platform === "linux")("a killed writer loses its lock though nobody has reaped it", async () => {
  // The shell becomes a program that never asks after its child.
  const parent = spawn("sh", ["-c", "sleep 60 & echo $!; exec sleep 60"]);
  onTestFinished(() => parent.kill());
  const pid = Number(String((await once(parent.stdout, "data"))[0]));
  const [machine] = /[\da-f]{12}(?=-\d+-[\da-f-]{36}$)/.exec(newOwnedName());
  const lock = file(`${machine}-${pid}-${randomUUID()}`, "mark");
  expect(isLeftBehind(lock, Infinity)).toBe(false);
  await until(() => readFileSync(`/proc/${parent.pid}/comm`, "latin1").startsWith("sleep"));
  process.kill(pid, "SIGKILL");
  await until(() => isLeftBehind(lock, Infinity));
  expect(process.kill(pid, 0)).toBe(true);
});

test("a kill leaves no empty book, and the next run clears its draft", async () => {
  mkdirSync(file("out"));
  const running = [
    start("prove --size 9x7 --table 16MB --threads 1 --output", file("out/big.proof")),
    start("book build --size 9x7 --table 16MB --threads 1 --depth 0 --compact --output", file("out/big.book")),
  ];
  await sleep(500);
  await until(() => readdirSync(file("out")).length === 2);
  await json("prove --size 3x3 --output", file("out/small.proof"));
  expect(readdirSync(file("out"))).toHaveLength(3);
  await Promise.all(running.map((run) => kill(run)));
  await json("book build --size 3x3 --depth 0 --compact --output", file("out/big.book"));
  expect(readdirSync(file("out")).sort()).toEqual(["big.book", "small.proof"]);
});

test("a finished file's folder is synced after the rename", () => {
  const synced = [];
  const spy = vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
    synced.push([fs.fstatSync(descriptor).isDirectory(), existsSync(file("synced"))]);
  });
  syncBuiltinESMExports();
  const draft = new Draft(file("synced"));
  draft.commit();
  draft.discard();
  spy.mockRestore();
  syncBuiltinESMExports();
  expect(synced).toEqual([
    [false, false],
    [true, true],
  ]);
});
