/** @module-tag long */

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { arbre, json, kill, launch, MAIN, piped, ROOT, scratchFiles, start } from "../../support/command.js";

const file = scratchFiles();
const FIXTURE = readFileSync(join(ROOT, "test/fixtures/book-v1.book"), "utf8");

function untilLarger(path, bytes) {
  return vi.waitUntil(() => statSync(path, { throwIfNoEntry: false })?.size > bytes, { timeout: 60_000, interval: 10 });
}

test("a solve that was stopped does not do its work again", async () => {
  const solve = "solve --size 8x5 --weak --threads 1 --checkpoint";
  const { nodes } = await json(solve, file("unbroken.book"));
  await json(solve, file("stopped.book"), "--nodes", String(Math.round(0.75 * nodes)));
  expect((await json(solve, file("stopped.book"))).nodes).toBeLessThan(0.6 * nodes);
});

test("a killed solve resumes, and a finished one answers from its file", async () => {
  const [solve, path] = ["solve --size 6x7 --threads 1 --checkpoint", file("killed.book")];
  await json(solve, file("whole.book"));
  const first = start(solve, path);
  await untilLarger(path, statSync(file("whole.book")).size / 2);
  await kill(first);

  const resumed = await json(solve, path);
  expect(resumed).toMatchObject({ plies: 41, fromBook: false });
  const finished = await json(solve, path);
  expect(finished).toMatchObject({ plies: 41, fromBook: true, nodes: 0 });
  // Moves may tie, so the runs need not name the same one.
  for (const { bestMove } of [resumed, finished]) {
    expect(await json(solve, path, bestMove)).toMatchObject({ outcome: "loss", plies: 40 });
  }
});

test("analyze resumes too", async () => {
  const [first, second] = [
    await json("analyze --size 6x5 --checkpoint", file("moves.book")),
    await json("analyze --size 6x5 --checkpoint", file("moves.book")),
  ];
  expect(second).toMatchObject({ moves: first.moves, nodes: 0 });
});

test("a user's game is recorded under its own source", async () => {
  const solve = (game) => arbre(`solve --game ./examples/${game}.js --checkpoint`, file("module.book"));
  await solve("domineering");
  expect((await solve("domineering")).stdout).toMatch(/from the book/);
  expect(await solve("kalah")).toMatchObject({ status: 2, stderr: expect.stringMatching(/other rules/) });
});

test("a second writer is refused", async () => {
  const path = file("shared.book");
  const first = start("solve --size 9x6 --threads 1 --table 16MB --checkpoint", path);
  await untilLarger(path, 0);
  const second = await arbre("solve --size 9x6 --table 16MB --time 1s --checkpoint", path);
  await kill(first);
  expect(second).toMatchObject({ status: 2, stderr: expect.stringMatching(/another process is writing/) });
});

test.each([
  ["damage", FIXTURE.replace("first", "firsT"), /damaged on line \d+/],
  ["other rules", FIXTURE, /other rules: --game connect4 --size 4x3 --line 3/, "--size 4x4"],
  ["a newer version", FIXTURE.replace("\t1\t", "\t3\t"), /version 3/],
  ["no book", "My notes\n", /is not a book/],
])("a file with %s is refused and left alone", async (_name, content, message, flags = "--size 4x3 --line 3") => {
  const path = file("refused.book", content);
  expect(await arbre(`solve ${flags} --checkpoint`, path)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(readFileSync(path, "utf8")).toBe(content);
});

test.skipIf(process.platform === "win32")("a file that cannot grow is reported, and stays usable", async () => {
  const path = file("full.book");
  const limited = launch("sh", [
    "-c",
    'ulimit -f 2; exec "$@"',
    "sh",
    process.execPath,
    MAIN,
    "solve",
    "--size",
    "6x7",
    "--checkpoint",
    path,
  ]);
  expect(await limited.ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/cannot write/) });
  expect(await arbre("solve --size 6x7 --checkpoint", path)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^arbre: resuming from .* settled subtrees\n$/),
    stdout: expect.stringMatching(/move 41/),
  });
});

test("a draw by endless play is recorded, and has a best line", async () => {
  const [game, path] = ["--popout --size 4x3", file("popout.book")];
  const { bestMove, pv } = await json(`solve ${game} --pv --checkpoint`, path);
  expect(pv.length).toBeGreaterThan(3);
  expect(await json(`solve ${game} --checkpoint`, path)).toMatchObject({ outcome: "draw", bestMove, nodes: 0 });
  expect(await piped("start", `batch ${game} --book`, path)).toMatchObject({ status: 0, stdout: "start draw\n" });
});

test("a position that needs no split is recorded too", async () => {
  const analyze = () => json("analyze --game tictactoe --checkpoint", file("small.book"));
  const [first, second] = [await analyze(), await analyze()];
  expect(second).toMatchObject({ moves: first.moves, fromBook: true, nodes: 0 });
});

const rowsOf = ({ stdout }) => stdout.trim().split("\n").map(JSON.parse);
const nodesOf = (rows) => rows.reduce((total, { nodes }) => total + nodes, 0);
const answersOf = (rows) => rows.map(({ position, outcome, score, bestMove }) => [position, outcome, score, bestMove]);

test("a killed batch prints the same rows again, and searches only those that are left", async () => {
  const input = file("rows.txt", (await arbre("random --count 500 --plies 11-14")).stdout);
  const first = start(`batch ${input} --json --checkpoint`, file("rows.book"));
  await vi.waitUntil(() => first.output.stdout.split("\n").length > 150, { timeout: 60_000, interval: 5 });
  const printed = rowsOf({ stdout: (await kill(first)).stdout.replace(/[^\n]*$/, "") });
  const rerun = rowsOf(await arbre(`batch ${input} --json --checkpoint`, file("rows.book")));
  expect(rerun).toHaveLength(500);
  expect(answersOf(rerun.slice(0, printed.length))).toEqual(answersOf(printed));
  expect(nodesOf(rerun.slice(0, printed.length))).toBe(0);
  const scores = rerun.map(({ position, score }) => `${position} ${score}\n`).join("");
  expect(await piped(scores, "batch --check")).toMatchObject({ status: 0 });
});

test.each([
  "--size 4x4",
  "--size 4x4 --weak",
  "--size 4x4 --analyze",
  "--size 3x3 --line 3 --popout",
  "--game tictactoe --misere",
  "--game ./examples/kalah.js --margin",
])("a second batch %s needs no search, and its checkpoint is true", async (flags) => {
  const game = flags.replace(/--(?:weak|analyze|margin)/, "");
  const input = `${(await arbre(`count ${game} --depth 3 --list`)).stdout}nonsense\n`;
  const path = file(`${flags.replace(/\W/g, "")}.book`);
  const run = async () => rowsOf(await piped(input, `batch ${flags} --json --checkpoint`, path));
  const [first, second] = [await run(), await run()];
  expect(answersOf(second)).toEqual(answersOf(first));
  expect(second.slice(0, -1).filter(({ fromBook }) => !fromBook)).toEqual([]);
  expect([nodesOf(second.slice(0, -1)), second.at(-1).input]).toEqual([0, "nonsense"]);
  expect(await json(`book check ${game} --sample 30`, path)).toMatchObject({ failed: 0, checked: 30 });
});
