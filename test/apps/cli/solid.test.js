// Every command takes a solid board.
/** @module-tag long */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { arbre, json, piped, scratchFiles } from "../../support/command.js";

const file = scratchFiles();
const CUBE = "--size 3x3x3 --line 3";

test.each([
  [CUBE, 9],
  [`--game mnk ${CUBE}`, 7],
  ["--game mnk --size 5x5x5 --line 3", 5],
])("the first player wins %s on ply %i", async (game, plies) => {
  expect(await json(`solve ${game} --table 16MB`)).toMatchObject({ outcome: "win", plies });
});

test.each([CUBE, `--game mnk ${CUBE}`, "--size 3x2x2 --line 3 --misere", "--size 4x2x2"])(
  "each kind of proof of %s verifies, and names its three sides",
  async (game) => {
    for (const [name, flags] of [["a.json"], ["a.proof"], ["a.outline", "--outline"]]) {
      await json(`prove ${game} ${flags ?? ""} --output`, file(name));
      expect(readFileSync(file(name), "latin1")).toContain(`"size":"${/\dx\dx\d/.exec(game)}"`);
      const { status, stdout } = await arbre(`verify ${flags ? "--leaves" : ""}`, file(name));
      expect(status).toBe(0);
      if (flags && stdout) expect(await piped(stdout, `batch ${game} --weak --check`)).toMatchObject({ status: 0 });
    }
  },
);

test.each(["", "--compact"])("a book %s serves its own board, and not a flat one of as many columns", async (flags) => {
  const path = file(`cube${flags}.book`);
  await json(`book build ${CUBE} --depth 3 ${flags} --output`, path);
  expect(await json(`analyze ${CUBE} 19 --book`, path)).toMatchObject({ fromBook: true, nodes: 0 });
  expect(await piped((await arbre("book export", path)).stdout, `batch ${CUBE} --check`)).toMatchObject({ status: 0 });
  expect(await arbre("solve --size 9x3 --line 3 --book", path)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/other rules: .*3x3x3/),
  });
});

test("random, batch, count, tree, play, bench and survey", async () => {
  const positions = (await arbre("random --size 4x4x4 --plies 40 --count 5")).stdout;
  const [header, ...rows] = (await piped(positions, "batch --size 4x4x4 --analyze --csv")).stdout.trim().split("\n");
  expect([header.includes("16"), rows.length]).toEqual([true, 5]);
  expect((await json("count --size 4x4x4 --depth 1 --symmetry")).plies[1].positions).toBe("3");
  expect((await json(`tree ${CUBE} --depth 1 --symmetry`)).nodes).toHaveLength(4);
  expect(await arbre(`tree ${CUBE} --depth 1 --output`, file("tree.svg"))).toMatchObject({ status: 0 });
  expect((await piped("1\n", `play ${CUBE} --level perfect --seed 1`)).stdout).toContain("1 2 3    4 5 6    7 8 9");
  expect((await json("bench --size 4x4x4 --suite midgame --threads 1 --repeat 1 --weak")).runs).toHaveLength(1);
  expect((await arbre("survey --size 3x3x1-3 --line 3 --markdown")).stdout).toContain(
    "| normal, line 3, 3 slices | 3 | 1st, 9 |",
  );
});
