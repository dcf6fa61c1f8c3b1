import { afterAll, expect, test } from "vitest";
import { Solver } from "../../dist/src/index.js";
import { withSolver } from "../support/solvers.js";

const solver = new Solver({ game: "tictactoe", threads: 1 });
afterAll(() => solver.close());

test("a review goes on from a diagram as it does from moves", async () => {
  const whole = await solver.review("b2,a2,c2,a1,b3");
  expect(await solver.review("b2,a2", { moves: ["c2", "a1", "b3"] })).toEqual(whole);
  const { review } = await solver.review(".../ox./...", { moves: ["c2", "a1", "b3"] });
  expect(review.map(({ ply, gaveAway }) => [ply, gaveAway])).toEqual([
    [1, "win"],
    [2, null],
    [3, "draw"],
  ]);
  await expect(solver.review(".../ox./...")).rejects.toThrow(/needs the moves/);
});

test("a review reports the moves that it has judged, the last first", async () => {
  const controller = new AbortController();
  let judged;
  const onProgress = ({ review }) => {
    if (controller.signal.aborted || review.length === 0) return;
    judged = review;
    controller.abort();
  };
  const options = { signal: controller.signal, onProgress };
  await withSolver({ size: "9x7" }, (large) => large.review("5151515", options));
  expect(judged.at(-1)).toMatchObject({ ply: 7, move: "5", after: "win", plies: 1 });
  expect(judged.length).toBeLessThan(7);
});
