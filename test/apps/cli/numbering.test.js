/** @module-tag long */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { arbre, json, piped, scratchFiles } from "../../support/command.js";

const file = scratchFiles();
const FROM_ZERO = "115633404226";

test("with --columns-from 0, output counts from 0 too, and reads back", async () => {
  const solved = await json(`solve ${FROM_ZERO} --columns-from 0 --pv`);
  expect([solved.position, solved.bestMove, solved.pv[0]]).toEqual([FROM_ZERO, "3", "3"]);
  const { stdout } = await arbre("random --count 3 --plies 24 --columns-from 0");
  expect(stdout).toBe((await arbre("random --count 3 --plies 24")).stdout.replace(/\d/g, (digit) => digit - 1));
  const [header, row] = (await piped(stdout, "batch --analyze --csv --columns-from 0")).stdout.split("\n");
  expect([header, row.slice(0, 24)]).toEqual([
    expect.stringMatching(/move_0,.*move_6,bestMoves,error/),
    stdout.slice(0, 24),
  ]);
});

test("a stored proof counts from 1, whatever the flags", async () => {
  await arbre("prove 3344 --columns-from 0 --output", file("proof.json"));
  expect(JSON.parse(readFileSync(file("proof.json"), "utf8")).position).toBe("4455");
  expect(await json("verify --columns-from 0", file("proof.json"))).toMatchObject({ valid: true, position: "3344" });
});

test("what is typed and what is shown in play have one numbering", async () => {
  const { stdout } = await piped("0\n", "play 000 --columns-from 0 --side second --level hard");
  expect(stdout).toMatch(/0 1 2 3 4 5 6\n.*arbre plays (\d).*The game so far: 0000\1\n/s);
});

test("--zero-based is refused, with what to give instead", async () => {
  expect(await arbre(`solve ${FROM_ZERO} --zero-based`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--columns-from 0"),
  });
});
