/** @module-tag long */

import { beforeAll, describe, expect, test } from "vitest";
import { arbre, json, piped, scratchFiles } from "../support/command.js";

const file = scratchFiles();
const verify = (proof) => piped(JSON.stringify(proof), "verify -");

test.each([
  ["--game tictactoe", "", "draw"],
  ["--size 5x4", "", "draw"],
  ["--size 5x4 --line 3 3", "", "loss"],
  ["226744515337", "", "win"],
  ["--game nim 3,4,5", "", "win"],
  ["--popout --size 3x2 --line 3", "", "draw"],
  ["--game ./examples/kalah.js 2,4,1,3,2", "--game ./examples/kalah.js", "win"],
])("prove %s, then verify", async (subject, verifyFlags, outcome) => {
  expect(await json(`prove ${subject} --output`, file("proof.json"))).toMatchObject({ outcome });
  expect(await json(`verify ${verifyFlags}`, file("proof.json"))).toMatchObject({ valid: true, outcome });
});

describe("verify finds", () => {
  let win;
  beforeAll(async () => {
    win = await json("prove --game tictactoe b2,a2");
  });

  const FLAWS = {
    "a reply removed": [(nodes) => nodes[1].pop(), /not answered/],
    "a move changed": [(nodes) => nodes[0][0].splice(0, 1, "c2"), /flawed/],
    "an illegal move": [(nodes) => nodes[0][0].splice(0, 1, "b2"), /not legal/],
    "a node shared by two positions": [(nodes) => nodes[1][1].splice(1, 1, nodes[1][0][1]), /two different positions/],
    "a line cut short": [(nodes) => nodes[2].pop(), /must give one move/],
    "a missing node": [(nodes) => nodes.pop(), /no valid node/],
  };

  test.each(Object.entries(FLAWS))("%s", async (_name, [spoil, message]) => {
    const proof = structuredClone(win);
    spoil(proof.strategies[0].nodes);
    expect(await verify(proof)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test("a false claim", async () => {
    for (const outcome of ["draw", "loss"]) expect(await verify({ ...win, outcome })).toMatchObject({ status: 1 });
    const draw = await json("prove --game tictactoe");
    expect(await verify({ ...draw, outcome: "win" })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/drawn, not won/),
    });
  });

  test("a cycle passed off as a win", async () => {
    const rules = { game: "connect4", size: "1x3", line: 3, popout: true };
    // The first player drops, the second must too; then each pops, and the board is empty again.
    const nodes = [
      [["1", 1]],
      [["1", 2]],
      [["p1", 3]],
      [
        ["p1", 0],
        ["1", 4],
      ],
      [],
    ];
    const proof = { ...win, rules, position: "start", toMove: "first", strategies: [{ player: "first", nodes }] };
    expect(await verify(proof)).toMatchObject({ status: 1, stderr: expect.stringMatching(/play repeats/) });
  });

  test("a newer version, and a file that is no proof", async () => {
    expect(await verify({ ...win, version: 2 })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/version 2/),
    });
    expect(await arbre("verify package.json")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not a proof/),
    });
  });
});
