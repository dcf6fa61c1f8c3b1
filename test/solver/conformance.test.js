/** @module-tag long */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { arbre, json, ROOT, scratchFiles } from "../support/command.js";
import { takeAway } from "../support/modules.js";

const file = scratchFiles();

test.each([
  "connect4",
  "connect4 --popout --size 4x4",
  "mnk --cylinder --misere --size 4x3",
  "tictactoe",
  "nim",
  "./examples/kalah.js",
  "./examples/domineering.js",
])("%s keeps the contract", async (game) => {
  expect(await json(`check-game ${game}`)).toMatchObject({ valid: true });
});

const moduleWith = (name, changes) => file(`${name.replaceAll(" ", "-")}.mjs`, takeAway(changes));

test.each([
  ["key misses part of the state", "key: (state) => state.slice(0, 1)"],
  ["false symmetry", "symmetries: (state) => [Uint16Array.of(7 - state[0], state[1])]"],
  ["no moves in an unfinished game", "result: () => undefined"],
  ["undeclared cycle", "play(state, count) { if (count === 1) state[0]--; state[1] ^= 1; }"],
])("check-game names the position and the rule: %s", async (rule, changes) => {
  const { status, stderr } = await arbre("check-game", moduleWith(rule, changes));
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`at \\S+ \\(state \\[.*${rule}`));
});

test.each([
  ["throws", "play() { throw new Error('oops'); }", /play\(\) in .* threw:\nError: oops\n.*throws\.mjs.*\n$/],
  ["fails to load", "name: missing", /failed to load:\nReferenceError.*\n.*fails-to-load\.mjs/],
  ["gives null for a result", "result: () => null", /result\(\) in .* gave null/],
  ["lacks a function", "toMove: undefined", /needs a function toMove/],
])("a module that %s gets a clear error", async (name, changes, message) => {
  expect(await arbre("solve --game", moduleWith(name, changes))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("the game in the manual is checked and solved", async () => {
  const [, source] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/your-own-game.md"), "utf8"));
  const game = file("chomp.mjs", source);
  expect(await json("check-game", game)).toMatchObject({ valid: true });
  expect(await json("solve --threads 2 --game", game)).toMatchObject({ outcome: "win" });
});
