import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nodeHost } from "../../dist/src/hosts/node/host.js";
import { ROOT } from "../support/command.js";
import { minimax } from "../support/minimax.js";
import { lineGame, randoms, seeded } from "../support/positions.js";
import { ReasonJudge, ReasonSource } from "../support/reasons.js";

function expectSoundReasons(rules, runs, tuning) {
  const game = lineGame(rules);
  const source = new ReasonSource(nodeHost.kernels, game, { checked: true, ...tuning });
  const judge = new ReasonJudge(game);
  const property = fc.property(randoms, (random) => {
    for (const entry of source.entries(random, { mostEmpties: random.pick([12, 24]), nodes: 100, colourings: 3 }))
      expect(judge.counterexample(entry, random)).toBeUndefined();
  });
  fc.assert(property, seeded(runs));
  expect(judge.solved.byMinimax).toBeGreaterThan(10);
  expect(judge.solved.byPlainKernel).toBeGreaterThan(10);
}

test("each reason holds in the worst position that it allows", () => {
  expectSoundReasons({}, 60);
});

test.for([
  [
    { columns: 7, rows: 6 },
    { largeWork: 0, symmetryPlies: 999 },
  ],
  [{ columns: 9, rows: 4 }],
  [{ columns: 5, rows: 9 }],
  [{ columns: 7, rows: 5 }, { prefersTight: true }],
  [{ columns: 5, rows: 13 }],
  [{ columns: 6, rows: 6, cylinder: true, line: 5 }],
  [{ columns: 3, rows: 7, cylinder: true, line: 5 }],
  [{ columns: 7, rows: 7, line: 5 }],
  [{ columns: 8, rows: 6, line: 6 }],
  [{ columns: 4, rows: 5, line: 3 }],
  [{ columns: 6, rows: 5, misere: true }],
  [{ columns: 6, rows: 6, misere: true, line: 5 }],
])("each reason holds in the worst position that it allows, on %o", { tags: "long" }, ([rules, tuning]) => {
  expectSoundReasons(rules, 50, tuning);
});

test("the entry in the manual holds for every colouring that meets its reason", () => {
  const page = readFileSync(join(ROOT, "docs/search.md"), "utf8");
  const rows = page.slice(page.indexOf("## Partition search")).match(/(?<=^\d {2})(?:[.x?] ?){5}/gm);
  const marks = [0, 1, 2, 3, 4].flatMap((column) => [3, 2, 1, 0].map((row) => rows[row][2 * column]));
  const game = lineGame({ columns: 5, rows: 4 });
  const valueAt = minimax(game);
  let colourings = [[]];
  for (const mark of marks)
    colourings = colourings.flatMap((cells) => ({ ".": [0], x: [1], "?": [1, 2] })[mark].map((one) => [...cells, one]));
  const meeting = colourings
    .map((cells) => Uint8Array.from(cells))
    .filter((board) => [0, 5, 15].some((cell) => board[cell] === 1))
    .filter((board) => board.every((stone, cell) => stone === 0 || !game.completesLine(board, cell, stone)));
  expect(meeting.length).toBeGreaterThan(100);
  expect(meeting.filter((board) => valueAt(game.setUp(board, "first")) <= 0)).toEqual([]);
});
