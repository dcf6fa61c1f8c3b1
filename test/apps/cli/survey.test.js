/** @module-tag long */

import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { survey } from "../../../dist/src/index.js";
import { LineGame } from "../../../dist/src/rules/games/line-game.js";
import { arbre, ROOT, scratchFiles } from "../../support/command.js";

const file = scratchFiles();

async function rowsOf(options) {
  const rows = [];
  for await (const row of survey(options)) rows.push(row);
  return rows;
}

test("a survey gives each game once, the easiest first (Tromp)", async () => {
  const rows = await rowsOf({ size: "6x4, 5-4 X 4,4×4", threads: 1 });
  expect(rows).toMatchObject([
    { size: "4x4", line: 4, variant: "normal", outcome: "draw" },
    { size: "5x4", outcome: "draw" },
    { size: "6x4", outcome: "loss", plies: 24 },
  ]);
});

test("the grid marks what cannot be played or was not finished, and goes on", async () => {
  const { status, stdout } = await arbre(
    "survey --size 4x4,9x7 --variant normal,Misère,misere+popout --nodes 20000 --markdown",
  );
  expect(status).toBe(0);
  expect(stdout.split("\n").slice(0, 8)).toEqual([
    "| Rules | Rows | 4 columns | 9 |",
    "| --- | --- | --- | --- |",
    "| normal, line 4 | 4 | draw |  |",
    "|  | 7 |  | ? |",
    "| misere, line 4 | 4 | 2nd, 13 |  |",
    "|  | 7 |  | 1st |",
    "| misere+popout, line 4 | 4 | n/a |  |",
    "|  | 7 |  | n/a |",
  ]);
  expect(stdout).toContain("n/a: PopOut has no misère form");
});

test("text, CSV and JSON hold the same results", async () => {
  const [text, csv, json] = await Promise.all(
    ["", "--csv", "--json"].map(async (flag) => (await arbre(`survey --game mnk --size 3-4x3 ${flag}`)).stdout),
  );
  expect(text).toMatch(/normal, line 3 +3 +draw +1st, 7/);
  expect(csv).toMatch(/^size,line,variant,outcome,plies,.*\n3x3,3,normal,draw,,.*\n4x3,3,normal,win,7,/);
  expect(json.trim().split("\n").map(JSON.parse)).toMatchObject([{ size: "3x3" }, { size: "4x3", plies: 7 }]);
});

test("a survey resumes from its folder", async () => {
  const notices = [];
  const options = { size: "6x6", checkpoint: file("deep/folder"), onNotice: (text) => notices.push(text) };
  const [[first], [again]] = [await rowsOf(options), await rowsOf(options)];
  expect(again).toMatchObject({ outcome: "loss", plies: first.plies, fromBook: true, nodes: 0 });
  expect(readdirSync(options.checkpoint)).toEqual(["connect4-6x6-line4-normal.book"]);
  expect(notices).toEqual([expect.stringMatching(/resuming .* recovered \d+ settled subtrees/)]);
});

test.each([
  ["--size 7", "a size must be"],
  ["--size 1-999x1-999", "at most 10,000"],
  ["--line four", "a line length"],
  ["--variant gravity", "a variant"],
  ["--game nim", "the game of a survey"],
  ["--size 4x4 --time 5", "a duration"],
  [`--checkpoint ${file("plain", "text")}`, "a folder is needed"],
])("survey %s is refused", async (flags, cause) => {
  expect(await arbre(`survey ${flags}`)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test("the first row of a large survey waits for no other game to be built", async () => {
  const built = vi.spyOn(LineGame.prototype, "start");
  const rows = survey({ size: "1-19x1-19", line: "2-20", threads: 1 });
  expect((await rows.next()).value).toMatchObject({ size: "1x1", outcome: "draw" });
  expect(new Set(built.mock.contexts).size).toBe(1);
  built.mockRestore();
});

test("a module is surveyed at each size and each value of a parameter, with its nodes", async () => {
  const game = `${ROOT}/examples/connect-four.ts`;
  const rows = await rowsOf({ game, size: "3-4x3", line: 3, params: { blocked: "a1" }, threads: 1 });
  expect(rows).toMatchObject(["3x3", "4x3"].map((size) => ({ size, line: 3, params: { blocked: "a1" }, exact: true })));

  const checkpoint = file("kalah");
  const flags = "--param pits=2-3 --param seeds=0,2 --threads 1 --markdown --checkpoint";
  const { stdout } = await arbre(`survey --game ./examples/kalah.js ${flags}`, checkpoint);
  expect(stdout).toMatch(/pits=2, seeds=0 \| n\/a.*pits=2, seeds=2 \| 2nd, 5 \| \d+ \|.*pits=3, seeds=2 \| 1st, 8/s);
  expect(readdirSync(checkpoint).sort()).toEqual([2, 3].map((pits) => `kalah.js-normal-pits%3D${pits}-seeds%3D2.book`));
});

test("a parameter's values may be negative, fractions or words, and one that breaks the game costs only its row", async () => {
  const source = `export default ({ params: { prize } }) => ({
    name: "One move", start: () => Uint8Array.of(0), moves: () => (prize === "broken" ? [] : [0]), play: (state) => { state[0] = 1; },
    toMove: (state) => (state[0] ? "second" : "first"), result: (state) => (state[0] ? (prize > 0 ? "first" : "second") : undefined),
  });`;
  const rows = await rowsOf({ game: file("prize.mjs", source), params: { prize: "-1-0, broken, 0.5" }, threads: 1 });
  expect(rows.map(({ params, outcome, error }) => [params.prize, outcome ?? error])).toEqual([
    [-1, "loss"],
    [0, "loss"],
    ["broken", expect.stringContaining("no moves")],
    [0.5, "win"],
  ]);
});

test.each([
  ["--game ./examples/kalah.js --size 3-4x3", "only parameters are pits and seeds"],
  ["--game ./nowhere.ts", "no game module"],
  ["--param seeds=1-2", "--param has no meaning"],
])("survey %s is refused", async (flags, reason) => {
  expect(await arbre(`survey ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
});
