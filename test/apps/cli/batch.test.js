/** @module-tag long */

import Papa from "papaparse";
import { expect, test } from "vitest";
import { arbre, piped, start, untilItSays } from "../../support/command.js";

const tableOf = (csv) => Papa.parse(csv.trim(), { header: true }).data;

test("a bad row keeps its place, and is named by its line", async () => {
  const { status, stdout, stderr } = await piped("112233\n\n4450\n226744515337\n", "batch");
  expect(stdout.split("\n")).toEqual(["112233 18", expect.stringMatching(/^4450 error: move 4/), "226744515337 7", ""]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^line 3: /)]);
  expect(JSON.parse((await piped("4450", "batch --json")).stdout)).toMatchObject({
    line: 1,
    input: "4450",
    error: expect.any(String),
  });
});

test.each([
  ["112233 18", "", 0, /all agree/],
  ["112233 18", "--weak", 0, /all agree/],
  ["112233 17", "", 1, /expected 17, found 18/],
  ["112233", "", 1, /no score/],
  ["position,score,outcome\n112233,18,loss", "", 1, /expected a loss/],
  ["112233 18 x", "", 1, /need a header/],
  [".......\n...x...", "", 1, /diagram is one line/],
  ["start 1", "--nodes 100", 1, /stopped/],
  [
    "start 1\n112233 17\n112233\n9 1",
    "--nodes 100",
    1,
    /4 rows: 1 unfinished, 1 wrong, 1 with nothing to check, 1 bad/,
  ],
  ["", "", 1, /no rows/],
])("checking %j %s", async (input, flags, status, message) => {
  expect(await piped(input, `batch --check ${flags}`)).toMatchObject({
    status,
    stderr: expect.stringMatching(message),
  });
});

test("other columns are carried through, and cannot run as formulas", async () => {
  const { stdout } = await piped("note;position;delta\n=1+1;112233;-4\n", "batch --csv");
  expect(tableOf(stdout)).toMatchObject([{ position: "112233", score: "18", note: "'=1+1", delta: "-4" }]);
});

test("a field that the CSV has no column for is an error, and is not lost", async () => {
  const { status, stdout } = await piped('{"position":"112233"}\n{"position":"112233","note":"late"}', "batch --csv");
  expect([status, tableOf(stdout)[1]]).toMatchObject([1, { score: "18", error: expect.stringContaining('"late"') }]);
});

test("random positions become a labelled data set", async () => {
  const { stdout } = await piped((await arbre("random --count 30 --plies 20-30")).stdout, "batch --analyze --csv");
  const rows = tableOf(stdout);
  expect(rows).toHaveLength(30);
  for (const row of rows) {
    const values = Object.entries(row).filter(([name, cell]) => name.startsWith("move_") && cell !== "");
    expect(Math.max(...values.map(([, cell]) => Number(cell)))).toBe(Number(row.score));
  }
});

test("a row is answered while the input is still open, and a closed pipe ends the batch quietly", async () => {
  const batch = start("batch");
  batch.child.stdin.write("112233\n");
  await untilItSays(batch, "stdout", "112233 18");
  batch.child.stdout.destroy();
  batch.child.stdin.write("112233\n".repeat(50_000));
  expect(await batch.ended).toMatchObject({ status: 0, stderr: "" });
});

test("long numbers in JSON are not rounded", async () => {
  const { stdout } = await piped('{"position":226744515337477242,"id":12345678901234567890}', "batch --json");
  expect(stdout).toMatch(/"position":"226744515337477242".*"id":12345678901234567890}/);
});

test.each([
  ["position,size\n112233,4x4\n112233,7x6", /size asks for 4x4/],
  ['{"position":"112233","line":5}\n{"position":"112233","line":4}', /line asks for 5/],
  ['{"position":"112233","toMove":"second"}\n{"position":"112233"}', /has the second player on move/],
  [
    `{"position":"112233","note":${"[".repeat(9000)}${"]".repeat(9000)}}\n{"position":"112233"}`,
    /nested more than 100/,
  ],
])("row %# is bad, and the next goes on", async (input, message) => {
  const { status, stdout } = await piped(input, "batch");
  expect([status, ...stdout.split("\n")]).toEqual([
    1,
    expect.stringMatching(message),
    expect.stringMatching(/^112233 18/),
    "",
  ]);
});

test("a table may have a column for each cell, or for each move", async () => {
  const solved = async (header, row) => (await piped(`${header}\n${row}\n`, "batch --game tictactoe")).stdout;
  const numbered = (prefix) => Array.from({ length: 9 }, (_, cell) => prefix + (cell + 1));
  expect(await solved([...numbered("pos_0"), "id"], "1.0,-1.0,0,0,0,0,0,0,0,k")).toBe("xo./.../... 2\tk\n");
  expect(await solved("a1,a2,a3,b1,b2,b3,c1,c2,c3", ",,x,,,o,,,")).toBe("xo./.../... 2\n");
  expect(await solved(numbered("move"), "a3,b3,,,,,,,")).toBe("a3,b3 2\n");
});

test("nim heaps with spaces between are never taken for a score", async () => {
  expect((await piped("3 4 5\n4 4\n", "batch --game nim")).stdout).toMatch(/^3,4,5 win\n4 4 error: two heaps, or/);
});

test("an analysis names every best move, in CSV with spaces between", async () => {
  const { stdout } = await piped("b2", "batch --game tictactoe --analyze --csv");
  expect(stdout).toMatch(/,bestMoves,error\n.*,a1 a3 c1 c3,\n$/);
});
