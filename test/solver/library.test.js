import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { count, loadGame, Position, randomPositions, readRows, Solver, verify } from "../../dist/src/index.js";
import { json, launch, ROOT, scratchFiles } from "../support/command.js";
import { minimax, WIN } from "../support/minimax.js";
import { between, seeded } from "../support/positions.js";
import { collect, withSolver } from "../support/solvers.js";

const file = scratchFiles();
const HEX = join(ROOT, "examples/hex.js");

describe("a position", () => {
  test("plays, lists and shows itself, and never changes", () => {
    const position = Position.parse("4453", { size: "7x6" });
    expect(position.play("4")).toMatchObject({ text: "44534", toMove: "second", result: null, history: [..."44534"] });
    expect([position.text, position.moves().join(""), position.board.at(-1).join("")]).toEqual([
      "4453",
      "1234567",
      "..oxx..",
    ]);
    expect([`${position}`, JSON.stringify(position), Object.isFrozen(position)]).toEqual(["4453", '"4453"', true]);
  });

  test("refuses a move that is not legal", () => {
    const won = Position.parse("434343").play(4);
    expect([won.result, won.moves()]).toEqual(["first", []]);
    expect(() => won.play(1)).toThrow(
      expect.objectContaining({ code: "BAD_POSITION", message: expect.stringMatching(/over/) }),
    );
    expect(() => Position.parse("444444").play(4)).toThrow(/full/);
  });

  test("keeps its numbering and its turn through a solver, and only one of its own game", () =>
    withSolver({ size: "3x2", line: 3, popout: true }, async (solver) => {
      const position = Position.parse(".../xo.", { line: 3, popout: true, toMove: "second", columnsFrom: 0 });
      const results = [await solver.solve(position), ...(await collect(solver.batch([position, Position.parse()])))];
      const expected = { toMove: "second", bestMove: expect.toBeOneOf(position.moves()) };
      expect(results).toMatchObject([
        expected,
        expected,
        { input: "start", error: expect.stringMatching(/another game/) },
      ]);
    }));
});

test("a level plays the same move for the same seed, and blocks a line", () =>
  withSolver({}, async (solver) => {
    const movesFor = (level, text) =>
      Promise.all([1, 1, 2, 3, 4, 5].map(async (seed) => (await solver.chooseMove(text, { level, seed })).move));
    const moves = await movesFor("beginner", "45");
    expect([moves[0] === moves[1], new Set(moves).size > 1]).toEqual([true, true]);
    expect(new Set(await movesFor("hard", "12121"))).toEqual(new Set(["1"]));
    await expect(solver.chooseMove("44", { level: "wizard" })).rejects.toMatchObject({ code: "BAD_OPTION" });
  }));

test("a partial analysis ranks every move", { tags: "long" }, () =>
  withSolver({ size: "9x7" }, async (solver) => {
    for (const limits of [{ nodes: 50_000 }, { depth: 3 }, { signal: AbortSignal.abort() }]) {
      const { moves, outcome } = await solver.analyze("5", limits);
      const estimates = moves.map(({ estimate }) => estimate);
      expect([outcome, estimates.every((estimate) => Math.abs(estimate) < 1)]).toEqual(["unknown", true]);
      expect(Math.max(...estimates.slice(3, 6))).toBeGreaterThan(estimates[0]);
    }
    expect((await solver.analyze("545454", { nodes: 1000 })).moves[4]).toMatchObject({ outcome: "win", estimate: 1 });
  }),
);

test("positions with a least distance are just those that last longer", async () => {
  const rules = { size: "4x3", line: 3 };
  const valueAt = minimax(await loadGame(rules));
  const lasts = ({ state, board }) =>
    valueAt(state) === 0 ? board.flat().filter((cell) => cell === ".").length : WIN - Math.abs(valueAt(state));
  const everyOne = (options) => {
    const found = [];
    expect(() => {
      for (const position of randomPositions({ ...rules, plies: "4-5", count: 9999, ...options })) found.push(position);
    }).toThrow(/only/);
    return found;
  };
  const all = everyOne({});
  const property = fc.property(between(1, 6), (minDistance) => {
    const boards = (positions) => positions.map(({ board }) => board.join()).sort();
    expect(boards(everyOne({ minDistance }))).toEqual(boards(all.filter((position) => lasts(position) > minDistance)));
  });
  fc.assert(property, seeded(5));
});

describe("a module that takes parameters", { tags: "long" }, () => {
  test("serves every size", async () => {
    const game = await loadGame({ game: HEX, size: "2x2" });
    expect([game.name, count("start", { game }).plies[2].positions]).toEqual(["Hex, 2x2", "12"]);
    expect(() => Position.parse("a1", { game: HEX })).toThrow(/loadGame/);
    // Whoever has the shorter way across wins, whoever begins (Gardner 1959).
    expect(await json("solve --size 3x4 --game", HEX)).toMatchObject({ outcome: "loss" });
    expect(await json("check-game --size 4x3", HEX)).toMatchObject({ valid: true, game: "Hex, 4x3" });
  });

  test("has them kept in its proofs and books", async () => {
    const proof = await withSolver({ game: HEX, size: "3x2" }, (solver) => solver.prove());
    expect(await verify(proof, { game: HEX })).toMatchObject({ game: "Hex, 3x2", outcome: "win" });
    await expect(verify(proof, { game: HEX, size: "2x3" })).rejects.toThrow(/other rules/);
    await withSolver({ game: HEX, size: "3x2", checkpoint: file("hex.book") }, (solver) => solver.ready());
    await expect(new Solver({ game: HEX, book: file("hex.book") }).solve()).rejects.toThrow(
      /other rules.*`size: "3x2"`/,
    );
  });

  test("is the only kind that does", async () => {
    await expect(loadGame({ game: join(ROOT, "examples/domineering.js"), size: "3x3" })).rejects.toThrow(
      /`size` has no meaning/,
    );
  });
});

describe("the manual's examples", { tags: "long" }, () => {
  const manual = ["docs/library.md", "README.md"].map((path) => readFileSync(join(ROOT, path), "utf8")).join("");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, source]) => source);
  const entry = new URL("../../dist/src/index.js", import.meta.url);

  test.each(examples)("example %# prints what it says", async (source) => {
    const { status, stdout } = await launch(process.execPath, [
      file("example.mjs", source.replace('"arbre"', `"${entry}"`)),
    ]).ended;
    const promised = [...source.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line]) => line);
    expect([status, [...new Set(stdout.trim().split("\n"))]]).toEqual([0, promised]);
  });

  test("the bot is short, answers a position, and beats a beginner", async () => {
    const bot = async (...args) => (await launch(process.execPath, ["examples/bot.js", ...args]).ended).stdout;
    expect(readFileSync(join(ROOT, "examples/bot.js"), "utf8").split("\n").length).toBeLessThan(30);
    expect([await bot("226744515337"), await bot()]).toEqual(["4\n", expect.stringMatching(/: first\n$/)]);
  });
});

test("analyze's progress has each move as far as it is proven", async () => {
  const solver = new Solver({ size: "9x7", table: "16MB" });
  const controller = new AbortController();
  const onProgress = ({ moves }) => moves[3].best && moves[3].plies === 1 && controller.abort();
  const { moves } = await solver.analyze("172737", { signal: controller.signal, onProgress });
  expect(moves.map(({ outcome }) => outcome)).toContain("unknown");
  await solver.close();
});

test("streams are read even where they cannot be iterated, as in Safari", async () => {
  const plain = (stream) => Object.assign(stream, { [Symbol.asyncIterator]: undefined });
  const proof = new Blob([readFileSync(join(ROOT, "test/fixtures/proof-v2.proof"))]).stream();
  expect(await verify(plain(proof))).toMatchObject({ valid: true });
  const text = new Blob(["44\n45\n"]).stream().pipeThrough(new TextDecoderStream());
  expect(await collect(readRows(plain(text)))).toMatchObject([{ position: "44" }, { position: "45" }]);
});

test.each(["connect4", "mnk"])(
  "positions that %s on 19x19 cannot reach are refused after bounded work",
  { tags: "long" },
  async (name) => {
    const real = await loadGame({ game: name, size: "19x19", line: 2 });
    let plays = 0;
    const game = Object.create(real, { play: { value: (state, move) => real.play(state, move, plays++) } });
    expect(() => [...randomPositions({ game, plies: 300, count: 1 })]).toThrow("only 0 that qualify");
    expect(plays).toBeLessThan(1e6);
  },
);
