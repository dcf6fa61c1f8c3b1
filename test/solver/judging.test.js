import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Position, randomPositions, readRows, Scorecard } from "../../dist/src/index.js";
import { piped, scratchFiles } from "../support/command.js";
import { after, minimax, worthOf } from "../support/minimax.js";
import { collect, withSolver } from "../support/solvers.js";

const file = scratchFiles();
const TICTACTOE = { game: "tictactoe" };
const valueAt = minimax(Position.parse("start", TICTACTOE).game);

function worthsOf({ game, state }) {
  return game
    .moves(state)
    .map((move) => worthOf(game, state, after(game, state, move), valueAt(after(game, state, move))));
}

function trueVerdict(worth, best, weak) {
  const drop = Math.sign(best) - Math.sign(worth);
  return ["", "mistake", "blunder"][drop] || (weak || worth === best ? "best" : "slower");
}

const answers = (text, options, game = TICTACTOE) =>
  withSolver(game, (solver) => collect(solver.batchRows(readRows(text), options)));

test.each([false, true])("every verdict agrees with minimax (weak: %s)", async (weak) => {
  const cases = [...randomPositions({ ...TICTACTOE, count: 60, plies: "1-6" })].flatMap((position) => {
    const worths = worthsOf(position);
    return position
      .moves()
      .map((move, at) => [`${position} ${move}`, trueVerdict(worths[at], Math.max(...worths), weak)]);
  });
  const results = await answers(cases.map(([row]) => row).join("\n"), { judge: true, weak });
  expect(results.map(({ result }) => result.verdict)).toEqual(cases.map(([, verdict]) => verdict));
  expect(new Set(cases.map(([, verdict]) => verdict)).size).toBe(weak ? 3 : 4);
});

test("a move that cannot be played is a verdict, and a row with none is bad", async () => {
  const rows = ["b2", "the centre", null, [1, 1], "A1"].map((move) => JSON.stringify({ position: "b2", move }));
  const results = await answers([...rows, '{"position":"b2"}'].join("\n"), { judge: true });
  expect(results.map(({ result, error }) => result?.verdict ?? error)).toEqual([
    ...Array(4).fill("illegal"),
    "best",
    'the row has no "move" to judge',
  ]);
  expect(results[4].result).toMatchObject({ move: "a1", ply: 1, bestMoves: ["a1", "a3", "c1", "c3"] });
});

test("a move that a limit leaves unproven is unknown, and counts for nothing in the accuracy", async () => {
  const [{ result }] = await answers("start 1", { judge: true, nodes: 2000 }, { size: "8x7" });
  const scorecard = new Scorecard();
  scorecard.add(result);
  expect(scorecard.summary).toMatchObject({ rows: 1, unknown: 1, accuracy: null });
});

test("--review judges whole games, up to an illegal move, and --summary adds them up", async () => {
  const flags = "batch --game tictactoe --review --summary";
  const { status, stdout, stderr } = await piped("b2,b1,a1\nb2,b2\n", flags, file("summary.json"));
  expect([status, stdout]).toEqual([0, "b2,b1,a1 -2 b2=best b1=mistake a1=best\nb2 0 b2=best b2=illegal\n"]);
  expect(stderr).toMatch(/all +3 +0 +1 +0 +1 +0 +60\.0%/);
  expect(JSON.parse(readFileSync(file("summary.json"), "utf8"))).toMatchObject({
    rows: 2,
    accuracy: 0.6,
    byPly: [{ ply: 0, best: 2, accuracy: 1 }, { ply: 1, mistake: 1, illegal: 1, accuracy: 0 }, { ply: 2 }],
  });
});

test("an illegal first move is judged like any later one", async () => {
  const results = await answers("9\n19", { review: true }, { size: "4x4" });
  expect(results.map(({ result }) => result.review.at(-1))).toMatchObject([
    { ply: 1, verdict: "illegal" },
    { ply: 2, verdict: "illegal" },
  ]);
});

test("cells' numbers are judged once the user says how they count, and a file of no moves is refused", async () => {
  const text = "board,move\n.xxo.....,0\nxxoo....x,4";
  await expect(answers(text, { judge: true })).rejects.toThrow(/no move of the file can be read.*`cellsFrom: 0`/);
  expect(await answers(text, { judge: true, cellsFrom: 0 })).toMatchObject([
    { result: { move: "a3", verdict: "best" } },
    { result: { move: "b2", verdict: "best" } },
  ]);
});

test("an action is not judged until the user says how columns count", async () => {
  const row = JSON.stringify({ board: [...Array(12).fill(0), 1, 2, 0, 0], mark: 1, action: 3 });
  const judged = async (options) => (await answers(row, { judge: true, ...options }, { size: "4x4" }))[0];
  expect((await judged()).error).toMatch(/`columnsFrom: 0`/);
  expect((await judged({ columnsFrom: 0 })).result.move).toBe("3");
});

test("a row's level chooses the suggested move, and what a row cannot ask for is refused", async () => {
  const asked = Array.from({ length: 12 }, (_, seed) => ({ level: "beginner", seed }));
  const rows = [...asked, { level: "expert" }, { weak: true }, { time: "1s" }, { level: 3 }];
  const results = await answers(rows.map((row) => JSON.stringify({ position: "b2", ...row })).join("\n"));
  const chosen = await withSolver(TICTACTOE, (solver) => Promise.all(asked.map((row) => solver.chooseMove("b2", row))));
  expect(results.slice(0, 12).map(({ result }) => result.suggestedMove)).toEqual(chosen.map(({ move }) => move));
  expect(results.slice(12, 15).map(({ error }) => error)).toEqual(
    [/`level` must be/, /`weak`/, /`time`/].map((words) => expect.stringMatching(words)),
  );
  expect(results[15].result.outcome).toBe("draw");
});

test("a bad level is refused even where the game is over", async () => {
  const rows = ["hard", "expert"].map((level) => JSON.stringify({ position: "a1 b1 a2 b2 a3", level }));
  expect(await answers(rows.join("\n"))).toMatchObject([
    { result: { outcome: "loss" } },
    { error: expect.stringMatching(/`level` must be/) },
  ]);
});

test("balanced and decisive positions are so by minimax, and repeat", () => {
  const draw = (options) => [...randomPositions({ ...TICTACTOE, count: 60, seed: 3, ...options })];
  const counts = (positions) =>
    [-1, 0, 1].map((sign) => positions.filter(({ state }) => Math.sign(valueAt(state)) === sign).length);
  expect(counts(draw({ balanced: true }))).toEqual([20, 20, 20]);
  const both = draw({ balanced: true, decisive: true });
  expect(counts(both)).toEqual([0, 30, 30]);
  expect(both.filter((position) => new Set(worthsOf(position).map(Math.sign)).size < 2)).toEqual([]);
  expect(draw({ balanced: true, decisive: true }).join()).toBe(both.join());
  expect(() => draw({ balanced: true, count: 3000 })).toThrow(/too few qualify.*losses/);
});

test("a game with no draws is balanced between wins and losses", () => {
  const positions = [...randomPositions({ game: "nim", count: 10, balanced: true })];
  expect(positions.filter(({ text }) => text.split(",").reduce((sum, heap) => sum ^ heap, 0) === 0)).toHaveLength(5);
});
