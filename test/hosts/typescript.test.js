// Users' modules in TypeScript, and the examples that are written in it.
/** @module-tag long */

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkGame, loadGame, Position } from "../../dist/src/index.js";
import { arbre, ROOT, scratchFiles } from "../support/command.js";
import { between, randomLine, randoms, seeded } from "../support/positions.js";
import { solve, withSolver } from "../support/solvers.js";

const file = scratchFiles();
const CONNECT_FOUR = join(ROOT, "examples/connect-four.ts");
const BREAKTHROUGH = join(ROOT, "examples/breakthrough.ts");

const takeAway = (before, body = "") => `${before}
export default {
  name: "Take away",
  start: (): Uint8Array => Uint8Array.of(HEAP, 0),
  moves: (state: Uint8Array): number[] => [1, 2].filter((count) => count <= state[0]),
  play(state: Uint8Array, count: number): void { ${body} state[0] -= count; state[1] ^= 1; },
  toMove: (state: Uint8Array) => (state[1] ? "second" : "first"),
  result: (state: Uint8Array) => (state[0] > 0 ? undefined : state[1] ? "first" : "second"),
};`;

test.each([
  [BREAKTHROUGH, {}],
  [CONNECT_FOUR, {}],
  [CONNECT_FOUR, { size: "5x4", params: { win: "most", blocked: "a1+c3" } }],
])("%s keeps the contract with %o", async (game, options) => {
  expect(await checkGame({ game, ...options })).toMatchObject({ valid: true });
});

test("two threads solve Breakthrough as one does", async () => {
  const { outcome, plies } = await solve({ game: BREAKTHROUGH, size: "3x5", threads: 1 });
  expect(outcome).toBe("loss");
  expect(await solve({ game: BREAKTHROUGH, size: "3x5", threads: 2 })).toMatchObject({ outcome, plies });
});

test("a module may import TypeScript, JavaScript and Node's own, and knows its place", async () => {
  file("six.ts", "export enum Size { Heap = 6 }");
  file("three.mjs", "export const three = 3;");
  const imports = `import { basename } from 'node:path';
    import type { Game } from "not-installed";
    import { Size } from "./six.js";
    const { three } = await import("./three.mjs");
    const HEAP: number = basename(import.meta.url) === "imports.ts" ? Size.Heap + three : 1;`;
  expect(await solve({ game: file("imports.ts", takeAway(imports)), threads: 2 })).toMatchObject({
    outcome: "loss",
    plies: 6,
  });
});

test.each([
  ["a syntax error", "\n\nconst HEAP: number = ;", /^arbre: \S+broken\.ts:3:22: Unexpected ";"\n$/],
  ["a missing file", 'import "./nowhere";', /^arbre: \S+broken\.ts:1:8: Could not resolve ".\/nowhere"\n$/],
  ["a name that is declared twice", "let a;\nlet a;", /^arbre: \S+broken\.ts:2:5: [^\n]*already been declared\n$/],
])("%s gets one line that says where", async (_, source, message) => {
  expect(await arbre("solve --game", file("broken.ts", takeAway(source)))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("a checkpoint notices a change in a file that the module imports", async () => {
  const game = file("helped.ts", takeAway('import { HEAP } from "./heap";'));
  const run = () => arbre("solve --game", game, "--checkpoint", file("helped.book"));
  file("heap.ts", "export const HEAP = 7;");
  expect(await run()).toMatchObject({ status: 0 });
  file("heap.ts", "export const HEAP = 7; // The rules may differ where random play does not go.");
  expect(await run()).toMatchObject({ status: 2 });
});

test("a module may import a package that has only an ES module", async () => {
  mkdirSync(file("node_modules/heaps"), { recursive: true });
  file("node_modules/heaps/package.json", '{ "exports": { "import": "./heap.mjs" } }');
  file("node_modules/heaps/heap.mjs", "export const HEAP = 4;");
  const game = file("packaged.ts", takeAway('import { HEAP } from "heaps";'));
  expect(await solve({ game })).toMatchObject({ outcome: "win", plies: 3 });
});

test("a fault in play names its file and line", async () => {
  const game = file("faulty.ts", takeAway("const HEAP = 5;", 'throw new TypeError("no");'));
  await expect(solve({ game })).rejects.toThrow(/faulty\.ts:6:/);
});

test("the Connect Four module agrees with the kernel on 200 random positions", () =>
  withSolver({ game: CONNECT_FOUR }, (module) =>
    withSolver({}, async (kernel) => {
      const game = await loadGame({});
      const property = fc.asyncProperty(randoms, between(20, 36), async (random, length) => {
        const moves = randomLine(game, random, length);
        const { outcome, plies } = await kernel.solve(Position.after(game, moves).text);
        expect(await module.solve(moves.map((column) => column + 1).join())).toMatchObject({ outcome, plies });
      });
      await fc.assert(property, seeded(200));
    }),
  ));

test.each([
  ["five in a row win as usual", {}, "first", 2],
  ["five in a row do not count where it must be four", { win: "exact" }, undefined, 0],
  ["five in a row are two lines, and play goes on", { win: "most" }, undefined, 2],
  ["a blocked cell breaks a line", { blocked: "C1" }, undefined, 0],
])("in the Connect Four module, %s", async (_, params, winner, linesOfFirstPlayer) => {
  const game = await loadGame({ game: CONNECT_FOUR, params });
  const { state } = Position.parse("1,1,2,2,4,4,5,5,3", { game });
  expect([game.result(state), state.at(-2)]).toEqual([winner, linesOfFirstPlayer]);
});
