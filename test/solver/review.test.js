import { afterAll, expect, test } from "vitest";
import { Solver } from "../../dist/bundle/node/index.js";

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
