import { readFileSync, statSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { openProof, Position, verify, verifyLeaves, verifyOutline } from "../../dist/src/index.js";
import { arbre, json, kill, scratchFiles, shell, start } from "../support/command.js";
import { anyRules, between, latePosition, lineGame, optionsOf, randoms, seeded } from "../support/positions.js";
import { partsOf, sealed, trueOutcome } from "../support/proofs.js";
import { withSolver } from "../support/solvers.js";

const file = scratchFiles();
const [WIN, DRAW, MOVE] = [0, 1, 2];

function outlineOf(options, leafNodes, position = "start", leafBounds = false) {
  return withSolver(options, (solver) => solver.prove(position, { outline: true, leafNodes, leafBounds }));
}

function forged(parts) {
  return sealed({ records: parts.numbers.length, format: "arbre-outline", version: 1, ...parts });
}

async function areLeavesTrue(bytes) {
  const { rules } = partsOf(bytes).claim;
  return (await verifyOutline(bytes)).leaves.every((leaf) =>
    leaf.outcome.split("-or-").includes(trueOutcome({ ...leaf, rules })),
  );
}

test("under any rules, an outline is closed, and its claim and leaves are minimax's", { tags: "long" }, () =>
  fc.assert(
    fc.asyncProperty(
      anyRules(),
      randoms,
      between(1, 30),
      fc.boolean(),
      async (rules, random, leafNodes, leafBounds) => {
        const game = lineGame(rules);
        const state = latePosition(game, random, rules.gravity ? 13 : 8);
        fc.pre(state !== undefined);
        const rows = game.symbolRows(state).map((row) => row.join(""));
        const position = Position.stored(game, rows.join("/"), game.toMove(state));
        const outline = await outlineOf(optionsOf(rules), leafNodes, position, leafBounds);
        expect(outline.outcome).toBe(trueOutcome(outline));
        expect(outline.version).toBe(leafBounds && outline.outcome === "draw" ? 2 : 1);
        expect(await areLeavesTrue(outline.bytes)).toBe(true);
      },
    ),
    seeded(12),
  ),
);

test.each([
  [{ size: "4x4" }, "draw"],
  [{ size: "4x3", line: 3, misere: true }, "loss"],
  [{ game: "mnk", size: "4x3" }, "win"],
  [{ size: "3x2", line: 3, popout: true }, "draw"],
  [{ size: "3x3", line: 3, popout: true }, "loss"],
])("the start of %j has an outline with true leaves", { tags: "long" }, async (options, outcome) => {
  const outline = await outlineOf(options, 5);
  expect(outline.outcome).toEqual(outcome);
  expect(await areLeavesTrue(outline.bytes)).toBe(true);
});

test.each([
  { size: "4x4" },
  { size: "4x3", cylinder: true },
  { game: "tictactoe" },
  { size: "3x2", line: 3, popout: true },
])("the draw of %j has an outline whose leaves claim only bounds", { tags: "long" }, async (options) => {
  const outline = await outlineOf(options, 5, "start", true);
  expect(outline).toMatchObject({ outcome: "draw", version: 2 });
  expect(await areLeavesTrue(outline.bytes)).toBe(true);
  expect(await verifyLeaves(outline.bytes)).toMatchObject({ valid: true, agreed: outline.leaves });
});

test("most leaves cost no more than was asked, on a tall board that misleads the predictor", {
  tags: "long",
}, async () => {
  const [options, nodes] = [{ size: "6x7", threads: 1 }, 10_000];
  const { leaves } = await verifyOutline((await outlineOf(options, nodes)).bytes);
  expect(leaves.length).toBeLessThan(2000);
  const sample = leaves.filter((_, index) => index % 5 === 0);
  let solved = 0;
  await withSolver(options, async (solver) => {
    for (const { position, outcome } of sample) {
      await solver.clear();
      if ((await solver.solve(position, { weak: true, nodes })).outcome === outcome) solved++;
    }
  });
  // The sample aims at four in five.
  expect(solved / sample.length).toBeGreaterThan(0.7);
});

describe("a forged outline", () => {
  const rules = { game: "connect4", size: "4x3", line: 3, misere: false, cylinder: false, popout: false };
  const claim = { rules, position: "start", toMove: "first", outcome: "win" };
  const numbers = [MOVE + 1, WIN, WIN, WIN, WIN];

  test("starts from one that is closed, and is never taken for a proof", async () => {
    const bytes = forged({ claim, numbers });
    expect((await verifyOutline(bytes)).leaves.map(({ position }) => position)).toEqual(["21", "22", "23", "24"]);
    await expect(verify(bytes)).rejects.toThrow("4 leaves are assumed");
    await expect(openProof(bytes)).rejects.toThrow("4 leaves are assumed");
  });

  test.each([
    ["a missing reply", { numbers: numbers.slice(0, -1) }, "after 24, the records end"],
    ["a record too many", { numbers: [...numbers, WIN] }, "its records go on"],
    ["a drawn leaf", { numbers: numbers.with(2, DRAW) }, "after 22, a leaf is drawn"],
    ["an illegal move", { numbers: numbers.with(3, MOVE + 4) }, "after 23, the strategy's move is not legal"],
    ["other rules", { claim: { ...claim, rules: { ...rules, size: "5x3" } } }, "after 25, the records end"],
    ["a lost game", { claim: { ...claim, position: "1323" }, numbers: [MOVE, WIN, WIN] }, "after 13, the game is lost"],
    ["a newer version", { version: 3 }, "is an outline of version 3"],
    ["a leaf that is only not lost", { version: 2, numbers: numbers.with(2, DRAW) }, "after 22, a leaf is drawn"],
  ])("with %s is refused", (_name, change, message) =>
    expect(verifyOutline(forged({ claim, numbers, ...change }))).rejects.toThrow(message),
  );

  test("cannot win by a cycle", async () => {
    // Each side drops a stone and pops it, which brings the start back.
    const popOut = { ...claim, rules: { ...rules, size: "2x1", popout: true } };
    const round = forged({ claim: popOut, numbers: [MOVE, MOVE + 2, WIN] });
    await expect(verifyOutline(round)).rejects.toThrow("after 1,2,p1,p2, the records end");
  });

  test("with a changed byte is refused", async () => {
    const bytes = forged({ claim, numbers });
    for (const [index, byte] of bytes.entries())
      await expect(verifyOutline(bytes.with(index, byte ^ 1))).rejects.toMatchObject({ code: "BAD_FILE" });
  });

  test("that is closed and has true leaves has a true claim", async () => {
    const parts = partsOf((await outlineOf(rules, 1)).bytes);
    const outcomes = fc.constantFrom("win", "draw", "loss");
    const records = fc.array(between(0, MOVE + 3), { minLength: 1, maxLength: 9 });
    let closed = 0;
    await fc.assert(
      fc.asyncProperty(outcomes, records, between(1, 2), async (outcome, some, version) => {
        const bytes = forged({
          version,
          claim: { ...parts.claim, outcome },
          numbers: some.map((n) => (n > 3 ? WIN : n)),
        });
        if (!(await verifyOutline(bytes).catch(() => false))) return;
        closed++;
        if (await areLeavesTrue(bytes)) expect(outcome).toBe(trueOutcome(parts.claim));
      }),
      seeded(400),
    );
    expect(closed).toBeGreaterThan(5);
  });

  test("with a wrong leaf fails its audit", { tags: "long" }, async () => {
    const path = file("wrong.outline", forged({ claim: { ...claim, rules: { ...rules, line: 4 } }, numbers }));
    const audit = await shell(`arbre verify ${path} --leaves | arbre batch --size 4x3 --weak --check`);
    expect(audit).toMatchObject({ status: 1, stderr: expect.stringContaining("expected a win") });
  });
});

test.each([
  ["7x6", "--outline", "win"],
  ["6x5", "--outline", "draw"],
  ["7x5", "--outline --leaf-bounds", "draw"],
])("the outline of %s by %s outlasts a kill, and passes its audit", { tags: "long" }, async (size, flags, outcome) => {
  const [book, output] = [file(`${size}.book`), file(`${size}.outline`)];
  const prove = `prove --size ${size} ${flags} --leaf-nodes 3000 --checkpoint ${book} --output ${output}`;
  const killed = start(prove);
  await vi.waitUntil(() => statSync(book, { throwIfNoEntry: false })?.size > 400, { timeout: 60_000, interval: 5 });
  await kill(killed);
  const { leaves, ...claim } = await json(prove);
  expect(claim.outcome).toBe(outcome);
  expect(leaves).toBeGreaterThan(10);
  expect(await arbre("verify", output)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${leaves} leaves`),
  });
  const audit = await shell(`arbre verify ${output} --leaves | arbre batch --size ${size} --weak --check`);
  expect([audit.status, audit.stdout.trim().split("\n").length]).toEqual([0, leaves]);
});

test("the flags of an outline are checked before any search", { tags: "long" }, async () => {
  const path = file("both", "old");
  for (const flags of [
    "--leaf-nodes 5",
    "--leaf-bounds",
    "--outline --game nim",
    `--outline --checkpoint ${path} --output ${path}`,
  ])
    expect(await arbre(`prove ${flags}`)).toMatchObject({ status: 2, stdout: "" });
  expect(readFileSync(path, "utf8")).toBe("old");
});
