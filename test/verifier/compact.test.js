import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openProof, Position, randomPositions, Solver, verify } from "../../dist/src/index.js";
import { Seeded } from "../../dist/src/rules/games/seeded.js";
import { asResult, minimax } from "../support/minimax.js";
import { anyRules, latePosition, lineGame, optionsOf, randoms, seeded } from "../support/positions.js";
import { compactProof, partsOf, sealed, trueOutcome } from "../support/proofs.js";
import { withSolver } from "../support/solvers.js";

/** Plays random moves against each strategy, to the end of the game or for 60 plies. */
function expectToHold(proof, random) {
  for (const prover of proof.players) {
    let { position } = proof;
    let pliesLeft = Infinity;
    const moves = [];
    while (!position.result && moves.length < 60) {
      const own = position.toMove === prover ? proof.moveAfter(moves) : undefined;
      pliesLeft = Math.min(pliesLeft, own?.plies ?? Infinity) - 1;
      moves.push(own?.move ?? random.pick(position.moves()));
      position = position.play(moves.at(-1));
    }
    expect(pliesLeft).toBeGreaterThanOrEqual(0);
    expect(proof.outcome === "draw" ? [prover, "draw", null] : [prover]).toContain(position.result);
  }
}

test("under any rules, a proof has minimax's outcome, verifies, and plays to it", { tags: "long" }, () =>
  fc.assert(
    fc.asyncProperty(anyRules(), randoms, async (rules, random) => {
      const game = lineGame(rules);
      const state = latePosition(game, random, rules.gravity ? 14 : 8);
      fc.pre(state !== undefined);
      const text = game
        .symbolRows(state)
        .map((row) => row.join(""))
        .join("/");
      const { bytes } = await compactProof(optionsOf(rules), Position.stored(game, text, game.toMove(state)));
      const proof = await openProof(bytes);
      expect(proof.outcome).toBe(asResult(minimax(game)(state)).outcome);
      for (let round = 0; round < 20; round++) expectToHold(proof, random);
    }),
    seeded(12),
  ),
);

test.each([
  [{ size: "5x4" }, "draw"],
  [{ size: "6x4" }, "loss"],
  [{ size: "5x5", cylinder: true }, "draw"],
  [{ size: "4x4", misere: true }, "loss"],
  [{ size: "9x7", misere: true }, "win"],
  [{ size: "8x5", misere: true }, "loss"],
  [{ game: "mnk", size: "5x5", line: 4 }, "draw"],
  [{ game: "mnk", size: "12x12", line: 3 }, "win"],
  [{ size: "3x2", line: 3, popout: true }, "draw"],
  [{ size: "4x3", line: 3, popout: true }, "win"],
])("the start of %j is proven, and the proof plays", { tags: "long" }, async (options, outcome) => {
  const proof = await openProof(await compactProof(options));
  expect(proof.outcome).toEqual(outcome);
  const random = new Seeded(1);
  for (let round = 0; round < 30; round++) expectToHold(proof, random);
});

test("a solver draws a compact proof", () =>
  withSolver({ game: "tictactoe" }, async (solver) => {
    const proof = await solver.prove("b2,a2", { compact: true });
    expect((await solver.tree("b2,a2", { proof })).nodes[0]).toMatchObject({ turn: "OR", winner: "first" });
    await expect(solver.tree("b2", { proof })).rejects.toThrow("the proof is of b2,a2");
  }));

test("a JSON proof plays too", async () => {
  const proof = await openProof(await withSolver({ game: "tictactoe" }, (solver) => solver.prove("b2,a2")));
  const random = new Seeded(1);
  for (let round = 0; round < 20; round++) expectToHold(proof, random);
  expect(() => proof.moveAfter(["c2", "a1"])).toThrow(/move 1 \(c2\) is not the proof's own/);
  expect(() => proof.moveAfter([proof.moveAfter().move])).toThrow(/no strategy for the second player/);
});

const GAMES = [
  { size: "4x4", line: 3 },
  { size: "4x4" },
  { size: "4x3", line: 3, misere: true },
  { size: "4x3", line: 3, cylinder: true },
  { game: "tictactoe" },
  { size: "3x3", line: 3, popout: true },
];

function mutate({ claim, numbers }, others, random) {
  const at = random.below(numbers.length + 1);
  const { rules } = claim;
  const changes = [
    () => numbers.splice(at, 1, random.below(6)),
    () => numbers.splice(at, 0, random.below(16)),
    () => numbers.splice(at, random.below(4)),
    // A witness in place of whatever was to come.
    () => numbers.splice(at, Infinity, ...Array.from({ length: random.below(12) }, () => 1)),
    () => Object.assign(claim, { outcome: random.pick(["win", "draw", "loss"]) }),
    () => Object.assign(claim, { toMove: random.pick(["first", "second"]) }),
    () => Object.assign(claim, random.pick(others)),
    () => Object.assign(rules, { line: random.pick([2, 3, 4]) }),
    () => Object.assign(rules, { size: random.pick(["3x3", "4x3", "3x4"]) }),
    () => Object.assign(rules, { [random.pick(["misere", "cylinder"])]: random.below(2) === 1 }),
    () => rules.size === "3x3" && Object.assign(rules, { popout: !rules.popout }),
  ];
  random.pick(changes)();
}

/** The count of records is repaired like the checksum, so that neither does the refusing. */
async function isAccepted(parts) {
  const fault = await verify(sealed(parts)).then(
    () => undefined,
    (error) => error,
  );
  if (fault) expect(fault.name).toBe("ArbreError");
  const records = /it has (\d+) records/.exec(fault?.message)?.[1];
  return records === undefined ? !fault || /go on after/.test(fault.message) : true;
}

test.each(GAMES)("no changed proof of a false claim about %j is accepted", { tags: "long" }, async (options) => {
  const random = new Seeded(7);
  const positions = [...randomPositions({ ...options, count: 25, plies: "2-6" })];
  const others = positions.map(({ text, toMove }) => ({ position: text, toMove }));
  const solver = new Solver({ ...options, threads: 1 });
  let [accepted, refusedLies] = [0, 0];
  for (const position of positions) {
    const { bytes } = await solver.prove(position, { compact: true });
    for (let round = 0; round < 30; round++) {
      const parts = partsOf(bytes);
      for (let changes = 1 + random.below(2); changes > 0; changes--) mutate(parts, others, random);
      if (await isAccepted(parts)) {
        expect(trueOutcome(parts.claim), JSON.stringify(parts)).toBe(parts.claim.outcome);
        accepted++;
      } else if (parts.claim.outcome !== partsOf(bytes).claim.outcome) refusedLies++;
    }
  }
  await solver.close();
  expect(Math.min(accepted, refusedLies)).toBeGreaterThan(20);
});

describe("verify refuses", async () => {
  const { bytes } = await compactProof({ game: "tictactoe" }, "b2,a2");
  const changed = (change) => sealed({ ...partsOf(bytes), ...change });
  const expectRefusal = (given, code, message) =>
    expect(verify(given)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });

  test("every cut, and every flipped bit", async () => {
    for (let at = 1; at < bytes.length; at++) {
      await expectRefusal(bytes.subarray(0, at), "BAD_FILE", /cut short|not a proof/);
      await expectRefusal(bytes.with(at, bytes[at] ^ (1 << (at % 8))), "BAD_FILE", /damaged|not a proof|version/);
    }
  });

  test("a bad move, with its line of play", async () => {
    const { numbers } = partsOf(bytes);
    await expectRefusal(changed({ numbers: numbers.with(0, 4) }), "CHECK_FAILED", /at its first position.*not legal/);
    await expectRefusal(changed({ numbers: [numbers[0], 1] }), "CHECK_FAILED", /after [a-c][1-3], the witness leaves/);
  });

  test("records too few, too many or miscounted", async () => {
    const { numbers, records } = partsOf(bytes);
    await expectRefusal(changed({ numbers: numbers.slice(0, -1) }), "CHECK_FAILED", /after [a-c][1-3].*end before/);
    await expectRefusal(changed({ numbers: [...numbers, 0] }), "CHECK_FAILED", /go on after/);
    await expectRefusal(changed({ records: records + 1 }), "CHECK_FAILED", /says that it has/);
  });

  test("a newer version, a count past the limit, and another kind of game", async () => {
    await expectRefusal(changed({ version: 4 }), "BAD_FILE", /version 4/);
    await expectRefusal(changed({ records: 60e6 }), "TOO_LARGE", /limit/);
    await expectRefusal(
      changed({ claim: { ...partsOf(bytes).claim, rules: { game: "nim" } } }),
      "BAD_FILE",
      /line game/,
    );
  });

  test("rules that are not plain values", async () => {
    const { claim } = partsOf(bytes);
    const rules = { ...claim.rules, line: { toString: 1 } };
    await expectRefusal(changed({ claim: { ...claim, rules } }), "BAD_FILE", /does not say what game/);
  });

  test("a position with floating stones, for which the lemma is false", async () => {
    const rules = { game: "connect4", size: "2x5", line: 3 };
    const claim = { rules, position: "oo/xx/xx/../o.", toMove: "second", outcome: "loss" };
    await expectRefusal(sealed({ claim, numbers: [1, 2], records: 1 }), "BAD_POSITION", /floating/);
  });

  test("a cycle passed off as a win", async () => {
    const claim = {
      rules: { size: "1x3", game: "connect4", line: 3, popout: true },
      position: "start",
      toMove: "first",
    };
    const { numbers } = partsOf((await compactProof(claim.rules)).bytes);
    await expectRefusal(sealed({ claim: { ...claim, outcome: "win" }, numbers, records: 0 }), "CHECK_FAILED", /flawed/);
  });
});

test("a flaw's line of play has the columns numbered as asked", async () => {
  const claim = { rules: { game: "connect4" }, position: "start", toMove: "first", outcome: "win" };
  const json = {
    format: "arbre-proof",
    version: 1,
    ...claim,
    strategies: [{ player: "first", nodes: [[["4", 1]], []] }],
  };
  await expect(verify(sealed({ claim, numbers: [3, 1, 0], records: 1 }), { columnsFrom: 0 })).rejects.toThrow(
    /after 3,/,
  );
  await expect(verify(json, { columnsFrom: 0 })).rejects.toThrow(/after 3, the reply 0 is/);
});

test("a proof is written and read in pieces", async () => {
  const pieces = [];
  const written = await withSolver({ size: "5x4" }, (solver) =>
    solver.prove("start", { compact: true, write: (piece) => void pieces.push(piece) }),
  );
  async function* inSevens() {
    const whole = Buffer.concat(pieces);
    for (let at = 0; at < whole.length; at += 7) yield whole.subarray(at, at + 7);
  }
  expect(pieces.length).toBeGreaterThan(10);
  expect(await verify(inSevens())).toMatchObject({ outcome: "draw", positions: written.positions });
});
