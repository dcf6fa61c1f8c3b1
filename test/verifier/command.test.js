/** @module-tag long */

import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { arbre, json, piped, scratchFiles, shell } from "../support/command.js";

const file = scratchFiles();

beforeAll(async () => {
  expect(await json("prove --size 6x4 --output", file("6x4.proof"))).toMatchObject({ outcome: "loss" });
});

test("a compact proof goes through a pipe", async () => {
  const { stdout } = await shell("arbre prove --compact --size 5x4 | arbre verify -");
  expect(stdout).toMatch(/^Verified that start is a draw/);
});

test("the name .proof means compact for line games alone", async () => {
  expect(readFileSync(file("6x4.proof"), "latin1")).toMatch(/^arbre-proof 2\n/);
  await json("prove --game nim 3,4 --output", file("nim.proof"));
  expect(JSON.parse(readFileSync(file("nim.proof"), "utf8")).version).toBe(1);
  expect(await arbre("prove --game nim 3,4 --compact")).toMatchObject({ status: 2, stdout: "" });
});

test("a proof that is too large gets an estimate, and leaves the old file", async () => {
  const old = file("old.proof", "old");
  const { status, stderr } = await arbre("prove --size 6x5 --max-positions 200 --output", old);
  expect([status, readFileSync(old, "utf8")]).toEqual([2, "old"]);
  expect(stderr).toMatch(/will probably be too large: about [\d.]+ thousand positions/);
  expect(readdirSync(dirname(old)).filter((name) => name.startsWith("."))).toEqual([]);
  expect((await arbre("prove --size 5x4 --max-positions 200")).stderr).toContain("--compact");
});

test("a hopeless proof is given up early", async () => {
  expect(await arbre("prove --size 10x8 --compact --table 16MB")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/too large: (about|over) .*--max-positions/),
  });
});

test("the whole 7x6 board is proven in under 5 MB", async () => {
  expect((await json("prove --output", file("7x6.proof"))).size).toBeLessThan(5e6);
  expect(await json("verify", file("7x6.proof"))).toMatchObject({ position: "start", outcome: "win" });
});

test("play takes the winner's side from a proof", async () => {
  const moves = "1\nundo\n".concat("1\n2\n3\n4\n5\n6\n".repeat(12));
  expect((await piped(moves, "play --proof", file("6x4.proof"))).stdout).toMatch(/by the proof.*arbre wins/s);
  expect(await piped("", "play --side second --proof", file("6x4.proof"))).toMatchObject({ status: 2 });
});

test("tree draws the top of a proof", async () => {
  const { nodes } = await json("tree --proof", file("6x4.proof"));
  expect(nodes[0]).toMatchObject({ turn: "AND", winner: "second", plies: 24 });
  expect(nodes[0].moves).toHaveLength(6);
  for (const { turn, plies, moves } of nodes) {
    if (turn === "OR") expect(moves.length).toBeLessThanOrEqual(1);
    if (moves.length > 0) expect(plies).toBe(1 + Math.max(...moves.map(({ to }) => nodes[to].plies)));
  }
});

test("a game with no compact proof says that its .proof file is JSON", async () => {
  const { status, stderr } = await arbre("prove --game nim 1,2 --output", file("nim.proof"));
  expect([status, stderr]).toEqual([0, expect.stringContaining("will hold JSON")]);
});
