// Every public method of a solver, called while every other is in progress.

import fc from "fast-check";
import { expect, test } from "vitest";
import { Position, randomPositions, readRows, Solver, verify } from "../../dist/src/index.js";
import { randoms, seeded } from "../support/positions.js";
import { collect, withSolver } from "../support/solvers.js";

const RULES = { size: "6x5" };
const POSITIONS = [...randomPositions({ ...RULES, count: 8, plies: "3-5", minDistance: 12 })];

/** The score of a position, from a solver that does one thing at a time. */
async function referee() {
  const solver = new Solver({ ...RULES, threads: 1 });
  const scores = new Map();
  let turn = Promise.resolve();
  const scoreOf = (position) => {
    if (!scores.has(position.text)) {
      turn = turn.then(async () => (await solver.solve(position)).score);
      scores.set(position.text, turn);
    }
    return scores.get(position.text);
  };
  return { scoreOf, close: () => solver.close() };
}

/** Each makes a call, and checks what it gives. */
function callsOf(scoreOf) {
  const outcomeOf = async (position) => ["loss", "draw", "win"][Math.sign(await scoreOf(position)) + 1];
  const expectBest = async (position, move) =>
    expect(await scoreOf(position.play(move))).toBe(0 - (await scoreOf(position)));
  const expectResult = async (position, { score, bestMove }) => {
    expect(score).toBe(await scoreOf(position));
    await expectBest(position, bestMove);
  };
  return {
    solve: async (solver, position) => expectResult(position, await solver.solve(position)),
    async analyze(solver, position) {
      for (const { move, score } of (await solver.analyze(position)).moves)
        expect(score).toBe(0 - (await scoreOf(position.play(move))));
    },
    chooseMove: async (solver, position) =>
      expectBest(position, (await solver.chooseMove(position, { time: "10m", seed: 1 })).move),
    async review(solver, position) {
      for (const { ply, before } of (await solver.review(position)).review)
        expect(before).toBe(await outcomeOf(Position.parse(position.text.slice(0, ply - 1) || "start", RULES)));
    },
    async prove(solver, position) {
      const proof = await solver.prove(position, { compact: true });
      expect((await verify(proof)).outcome).toBe(await outcomeOf(position));
    },
    async tree(solver, position) {
      const { nodes } = await solver.tree(position, { depth: 1 });
      expect(nodes[0].winner).toBe(
        { win: position.toMove, draw: "draw", loss: position.play(position.moves()[0]).toMove }[
          await outcomeOf(position)
        ],
      );
    },
    batch: async (solver, position) => expectResult(position, (await collect(solver.batch([position])))[0]),
    batchRows: async (solver, position) =>
      expectResult(position, (await collect(solver.batchRows(readRows(position.text))))[0].result),
    ready: (solver) => solver.ready(),
    clear: (solver) => solver.clear(),
    close: (solver) => solver.close(),
  };
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

test("no method is left out", () => {
  const methods = Object.getOwnPropertyNames(Solver.prototype).filter(
    (name) => !["constructor", "session"].includes(name),
  );
  expect(Object.keys(callsOf()).sort()).toEqual(methods.sort());
});

test("clearing in the middle of a solve changes no value", async () => {
  const positions = [...randomPositions({ count: 6, plies: 10, minDistance: 20 })];
  const expected = await withSolver({}, (solver) => collect(solver.batch(positions)));
  await withSolver({ table: "1MB" }, async (solver) => {
    await solver.ready();
    for (const [index, position] of positions.entries()) {
      const clears = [2, 4, 6].map((delay) => pause(delay).then(() => solver.clear()));
      const [{ score }] = await Promise.all([solver.solve(position), ...clears]);
      expect(score).toBe(expected[index].score);
    }
  });
});

test("any two methods may overlap", { tags: "long" }, async () => {
  const { scoreOf, close } = await referee();
  const calls = callsOf(scoreOf);
  const property = fc.asyncProperty(randoms, async (random) => {
    const open = () => new Solver({ ...RULES, threads: 2 + random.below(2), table: "1MB" });
    let solver = open();
    for (const first of Object.keys(calls)) {
      for (const second of Object.keys(calls)) {
        const closes = [first, second].includes("close");
        const call = (name) =>
          calls[name](solver, random.pick(POSITIONS)).catch((error) => {
            if (!(closes && error.code === "CLOSED")) throw new Error(`${first}, then ${second}`, { cause: error });
          });
        await solver.clear();
        await Promise.all([call(first), pause(random.below(12)).then(() => call(second))]);
        if (closes) solver = open();
        await solver.ready();
      }
    }
    await solver.close();
  });
  await fc.assert(property, seeded(1)).finally(close);
});
