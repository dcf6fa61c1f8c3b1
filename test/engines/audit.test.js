import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileKernel } from "../../dist/.build/compile-kernel.js";
import { makeTemplate } from "../../dist/.build/make-template.js";
import { Auditor } from "../../dist/src/engines/audit.js";
import { nodeHost } from "../../dist/src/hosts/node/host.js";
import { Position, verifyOutline } from "../../dist/src/index.js";
import { arbre, json } from "../support/command.js";
import { WIN } from "../support/minimax.js";

const weights = await nodeHost.loadWeights("plain");
const OUTLINE = "bench/records/11x4.outline";

function rulesChecked({ strata }) {
  return strata.flatMap((depths) => depths.find(({ checked }) => checked > 0)?.rule ?? []);
}

test.each([
  [{ size: "6x5" }, ["the pairing", "traps", "a shifted column", "refuted lines", "one claimed column", "idle moves"]],
  [{ size: "5x5", misere: true }, ["the misère pairing", "the pairing's length", "refuted lines", "avoidance"]],
  [{ game: "mnk", size: "5x4", line: 4 }, ["the breaker's game"]],
  [{ size: "4x4x4" }, ["a chain"]],
])("on %j the audit checks each rule that applies, and finds no fault", (options, rules) => {
  const { game, state } = Position.parse("start", options);
  const auditor = new Auditor(nodeHost.kernels, game, weights);
  for (const bound of [0, 1, WIN - 20, WIN - 22]) auditor.auditSearch(state, bound, 5000);
  expect(rulesChecked(auditor)).toEqual(expect.arrayContaining(rules));
  expect(auditor.faults).toEqual([]);
});

test("the command reports each rule, and repeats for a seed", async () => {
  const [report, again] = await Promise.all(
    [1, 1].map((seed) => json(`audit --cut-offs 2000 --seed ${seed}`, OUTLINE)),
  );
  expect(report).toEqual(again);
  expect(report).toMatchObject({ faults: [] });
  expect(report.checked).toBeGreaterThanOrEqual(2000);
  const counts = report.rules.flatMap(({ byEmptyCells }) => Object.values(byEmptyCells));
  expect(counts.reduce((total, count) => total + count)).toBe(report.checked);
});

test("the command refuses a whole proof", async () => {
  expect(await arbre("audit", "test/fixtures/proof-v2.proof")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("needs an outline"),
  });
});

test.each([
  ["refuted lines", "cut-offs/refutations.ts", "below(threats))) >= 2", "below(threats))) >= 1"],
  ["idle moves", "cut-offs/dead-cells.ts", "or(or(moverLive, rivalLive), isEmpty", "or(moverLive, isEmpty"],
])(
  "a fault planted in the rule for %s is caught",
  { tags: ["long", "thorough"] },
  async (rule, file, sound, unsound) => {
    const source = readFileSync(`src/engines/kernel/${file}`, "utf8");
    expect(source).toContain(sound);
    const edits = { [file.split("/")[1]]: source.replace(sound, unsound) };
    const template = makeTemplate(await compileKernel("src/engines/kernel", "64", edits));
    const { leaves } = await verifyOutline(readFileSync(OUTLINE));
    const positions = leaves.slice(-10).map(({ position }) => Position.parse(position, { size: "11x4" }));
    const kernels = (build) => (build === "64" ? structuredClone(template) : nodeHost.kernels(build));
    const auditor = new Auditor(kernels, positions[0].game, weights);
    for (const { state } of positions) auditor.auditSearch(state, 1, 10_000);
    expect(auditor.faults.map((fault) => fault.rule)).toContain(rule);
  },
);
