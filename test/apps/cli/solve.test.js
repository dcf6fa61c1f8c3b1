import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { program } from "../../../dist/src/apps/cli/program.js";
import { arbre, json, kill, piped, ROOT, scratchFiles, start, untilItSays } from "../../support/command.js";

const file = scratchFiles();
const DIAGRAM = ".......\n.......\n.......\n.......\n.oxox.o\noxoxxxo\n";

test("solve shows the rules, the board, the result and the work", async () => {
  const { status, stdout, stderr } = await arbre("solve 226744515337 --pv --threads 2");
  expect([status, stderr]).toEqual([0, ""]);
  for (const part of [
    "7 columns, 6 rows, four in a row",
    "o x o x x x o",
    "First player wins on move 29",
    "Best line",
    "thread 2",
  ]) {
    expect(stdout).toContain(part);
  }
});

test("a position comes from the argument, a file or standard input", { tags: "long" }, async () => {
  expect(await json("solve", DIAGRAM)).toMatchObject({ score: 7 });
  expect(await json("solve", DIAGRAM.trim().replaceAll(".", "-").replaceAll("\n", "/"))).toMatchObject({ score: 7 });
  expect(await json("solve --file", file("grid.txt", DIAGRAM))).toMatchObject({ score: 7 });
  expect(await json("solve 115633404226 --columns-from 0")).toMatchObject({ score: 7, bestMove: "3" });
  expect(JSON.parse((await piped(DIAGRAM, "solve - --json")).stdout)).toMatchObject({ score: 7 });
});

test("a count may be written with an exponent", async () => {
  expect((await json("solve --size 9x7 --threads 1 --nodes 1.5e3")).nodes).toBeLessThanOrEqual(1500);
});

test("a diagram sets the size", async () => {
  expect((await arbre("solve ...../...../...../.xo..")).stdout).toContain("5 columns, 4 rows");
});

test.each([
  ["solve 4450", /move 4/],
  ["solve --size 20x4", /columns .* 1 to 19/],
  ["solve --size 7", /columns x rows/],
  ["solve --size 6x6 ...../...../...../.xo..", /diagram is 5x4/],
  ["solve --line 1", /--line must be/],
  ["solve --threads 0", /1 to 256/],
  ["solve --threads many", /whole number/],
  ["solve --table 129GB", /table must be a size from 64KB to 128GB/],
  ["solve --time soon", /duration/],
  ["solve --game nim", /heaps/],
  ["solve --game nim 3 --size 3x3", /no meaning/],
  ["solve --game mnk --popout", /gravity/],
  ["solve --file nowhere.txt", /no such file/],
  ["solve --game tictactow", /did you mean tictactoe/],
  ["solve --thread 2", /Did you mean --threads/],
  ["tree --game tictactoe --symmetry --depth 9", /more than 2000 nodes/],
  ["slove", /Did you mean solve/],
])("%s is refused with its reason", { tags: "long" }, async (command, message) => {
  const { status, stdout, stderr } = await arbre(command);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test.each(["SIGINT", "SIGTERM"])("%s reports what is known", { tags: "long" }, async (signal) => {
  const solve = start("solve --size 9x7 --table 16MB --json --progress");
  await untilItSays(solve, "stderr", "nodes");
  await sleep(300);
  const { status, stdout } = await kill(solve, signal);
  expect([status, JSON.parse(stdout)]).toMatchObject([130, { outcome: "unknown", score: null }]);
});

test("analyze values every move, and leaves out a full column", async () => {
  expect((await json("analyze 226744515337")).moves.map(({ score }) => score)).toEqual([-1, 0, -1, 7, 6, -2, 0]);
  expect((await arbre("analyze 226744515337")).stdout).toMatch(/4 +wins in 17 +7 +\* best/);
  expect((await json("analyze --size 4x4 2222")).moves.map(({ move }) => move)).toEqual(["1", "3", "4"]);
});

test("a review marks the moves that gave something away", async () => {
  const { review } = await json("analyze --game tictactoe --review b2,a2,c2,a1,b3");
  expect(review.map(({ gaveAway }) => gaveAway)).toEqual([null, "draw", "win", null, "draw"]);
});

test.each(program.commands.map((command) => [command.name(), command]))(
  "the help of %s has examples",
  (name, command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Examples:\\n.*arbre ${name}`));
  },
);

test("a table's size may begin with its point", async () => {
  expect(await json("solve 112233 --table .5MB")).toMatchObject({ tableBytes: 2 ** 19 });
});

test("a signal ends work that has nothing to report", { tags: "long" }, async () => {
  // Loading a game plays far fewer moves than this, so the word comes from within the count.
  const game = `import { writeSync } from "node:fs";
    import game from "${pathToFileURL(join(ROOT, "examples/domineering.js"))}";
    let plays = 0;
    function play(state, move) {
      if (++plays === 200_000) writeSync(2, "counting");
      while (plays === 200_000);
      game.play(state, move);
    }
    export default { ...game, play };`;
  const count = start("count --game", file("endless.mjs", game));
  onTestFinished(() => kill(count));
  await untilItSays(count, "stderr", "counting");
  count.child.kill("SIGTERM");
  await vi.waitFor(() => expect(count.child.signalCode).toBe("SIGTERM"), { timeout: 60_000, interval: 10 });
});
