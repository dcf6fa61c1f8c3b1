// Sizes past a limit are refused at once, and progress is of the work that is left.

import { expect, test } from "vitest";
import { buildBook, count, readBook } from "../../dist/src/index.js";
import { Seeded } from "../../dist/src/rules/games/seeded.js";
import { launch, MAIN, scratchFiles } from "../support/command.js";
import { sealed } from "../support/proofs.js";

const file = scratchFiles();

test("an outline that fans out without end is refused in little memory", { tags: "long" }, async () => {
  const rules = { game: "connect4", size: "19x19", line: 19, misere: false, cylinder: false, popout: false };
  const random = new Seeded(1);
  const numbers = Array.from({ length: 2e6 }, () => 2 + random.below(19));
  const claim = { rules, position: "start", toMove: "first", outcome: "win" };
  const path = file("wide.outline", sealed({ claim, numbers, records: 1, format: "arbre-outline", version: 1 }));
  const script = `process.on("exit", () => console.log(process.resourceUsage().maxRSS))`;
  const run = launch(process.execPath, [
    "--import",
    `data:text/javascript,${script}`,
    MAIN,
    "verify",
    "--leaves",
    path,
  ]);
  const { status, stderr, stdout } = await run.ended;
  expect([status, stderr]).toEqual([2, expect.stringMatching(/more than 554016 positions, the limit/)]);
  expect(Number(stdout)).toBeLessThan(2 ** 20);
});

test("a table that does not fit a container is refused", async () => {
  const script = "process.constrainedMemory = () => 2 ** 31";
  const run = launch(process.execPath, ["--import", `data:text/javascript,${script}`, MAIN, "solve", "--table", "3GB"]);
  expect(await run.ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/does not fit/) });
});

test("a book counts a position once, at however many plies it arises", async () => {
  const options = { size: "3x2", line: 3, popout: true, depth: 6, threads: 1 };
  const { positions } = await buildBook(file("cycles.book"), options);
  expect(positions).toBe((await readBook(file("cycles.book"))).entries);
  expect(positions).toBeLessThan(Number(count("start", { ...options, symmetry: true }).positions));
});

test.each([false, true])("a resumed build shows only what is left (compact: %s)", async (compact) => {
  const [path, options] = [file(`resumed-${compact}.book`), { size: "4x4", threads: 1, compact }];
  const before = await buildBook(path, { ...options, depth: 2 });
  const totals = new Set();
  const after = await buildBook(path, { ...options, depth: 3, onProgress: ({ total }) => totals.add(total) });
  expect([after.solved, ...totals]).toEqual([after.positions, after.positions - before.positions]);
});
