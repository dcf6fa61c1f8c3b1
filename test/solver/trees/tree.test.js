/** @module-tag long */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { arbre, json, scratchFiles } from "../../support/command.js";

const file = scratchFiles();

test("tic-tac-toe has 3 openings, with 2, 5 and 5 replies", async () => {
  const { nodes } = await json("tree --game tictactoe --depth 2 --symmetry");
  expect(nodes[0].moves.map(({ to }) => nodes[to].moves.length).sort()).toEqual([2, 5, 5]);
  const centre = nodes.find(({ position }) => position === "b2");
  expect(centre.moves.map(({ to, best }) => [nodes[to].winner, best])).toEqual([
    ["draw", true],
    ["first", false],
  ]);
});

test("the extension chooses the format", async () => {
  const starts = { txt: /^3 columns/, dot: /^digraph/, json: /^\{"version":1/, svg: /<svg/ };
  for (const [extension, pattern] of Object.entries(starts)) {
    await arbre("tree --game tictactoe --depth 1 --output", file(`tree.${extension}`));
    expect(readFileSync(file(`tree.${extension}`), "utf8")).toMatch(pattern);
  }
  expect(await arbre("tree --output", file("tree.png"))).toMatchObject({ status: 2 });
});

test("a game's own text stays text in a picture", async () => {
  const game = file(
    "markup.mjs",
    `export default {
      name: '<script>"&', start: () => Uint8Array.of(0), moves: () => [0], play: (state) => { state[0] = 1; },
      toMove: () => "first", result: (state) => (state[0] ? "draw" : undefined),
      formatMove: () => "</b>>", draw: () => "<img src='x'/>",
    };`,
  );
  expect(await arbre("tree --game", game, "--output", file("markup.svg"))).toMatchObject({ status: 0 });
  const svg = readFileSync(file("markup.svg"), "utf8");
  expect(svg).toContain("&lt;script&gt;");
  expect(svg).not.toMatch(/<script|<img/);
});

test("each node has its turn and its distance, in every form", async () => {
  const { nodes } = await json("tree --game tictactoe b2,a2,a1,c3 --depth 1");
  expect(nodes[0]).toMatchObject({ turn: "MAX", plies: 3 });
  expect(nodes[0].moves.filter(({ best }) => best).map(({ to }) => [nodes[to].turn, nodes[to].plies])).toContainEqual([
    "MIN",
    2,
  ]);
  expect((await arbre("tree --game tictactoe b2,a2 --depth 0")).stdout).toContain("first player wins in 5 [MAX]");
  await arbre("tree --game tictactoe b2,a2 --depth 0 --sideways --output", file("side.dot"));
  expect(readFileSync(file("side.dot"), "utf8")).toMatch(/rankdir=LR.*MAX.*X wins in 5/s);
});

test("a proof is drawn with one move at each of the prover's turns", async () => {
  const { nodes } = await json("tree --game tictactoe b2,a2 --proof");
  const proverTurns = nodes.filter(({ toMove, over }) => toMove === "first" && !over);
  expect(new Set(proverTurns.map(({ moves }) => moves.length))).toEqual(new Set([1]));
});

test("a tree that Graphviz cannot lay out is too large", async () => {
  expect(
    await arbre("tree --game tictactoe --depth 5 --max-positions 20000 --nodes 1 --output", file("big.svg")),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^arbre: .*\.dot file\n$/),
  });
});
