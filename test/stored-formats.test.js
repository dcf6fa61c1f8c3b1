// Files that an earlier release wrote. They must open, whole, for ever.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { verify, verifyOutline } from "../dist/src/index.js";
import { arbre, json, piped, ROOT, scratchFiles } from "./support/command.js";

const file = scratchFiles();
const fixture = (name) => readFileSync(join(ROOT, "test/fixtures", name), "utf8");

test.each([
  ["checkpoint-v1.book", "--size 6x5"],
  ["checkpoint-v1-one-row.book", "--popout --size 2x1 --line 3 --to-move second o."],
])("%s answers with no search", async (name, subject) => {
  const copy = file(name, fixture(name));
  expect(await json(`solve ${subject} --checkpoint`, copy)).toMatchObject({
    outcome: "draw",
    fromBook: true,
    nodes: 0,
  });
  const entries = fixture(name).trim().split("\n").length - 1;
  const report = await json("book check --sample 100", copy);
  expect(report).toEqual({ entries: report.entries, checked: Math.min(report.entries, 100), unchecked: 0, failed: 0 });
  expect(report.entries).toBeGreaterThan(entries / 2);
});

test("a bench report serves as a baseline", { tags: "long" }, async () => {
  const bench = "bench --suite midgame --threads 1 --repeat 1 --table 4MB --baseline test/fixtures/bench-v1.json";
  expect((await json(bench)).runs[0].baseline.ratio).toBeGreaterThan(0);
});

test("a tree has all that it had", async () => {
  expect(await json("tree --game tictactoe --depth 1 --symmetry")).toMatchObject(JSON.parse(fixture("tree-v1.json")));
});

test.each(["proof-v1.json", "proof-v2.proof", "proof-v2-misere.proof", "proof-v3.proof"])(
  "%s verifies",
  async (name) => {
    expect(await arbre(`verify test/fixtures/${name}`)).toMatchObject({ status: 0 });
  },
);

async function expectClosed(path, outcome, leaves) {
  const outline = await verifyOutline(readFileSync(join(ROOT, path)));
  expect([outline.position, outline.outcome, outline.leaves.length]).toEqual(["start", outcome, leaves]);
}

test.each([
  ["test/fixtures/outline-v1.outline", "win", 434],
  ["test/fixtures/outline-v2.outline", "draw", 76],
  ["bench/records/11x4.outline", "loss", 2046],
  ["bench/records/12x4.outline", "loss", 23_376],
  ["bench/records/13x4.outline", "loss", 26_083],
  ["bench/records/6x13.outline", "win", 28_430],
  ["bench/records/6x14.outline", "loss", 2353],
  ["bench/records/8x9.outline", "win", 755],
  ["bench/records/8x7-five.outline", "draw", 3115],
  ["bench/records/8x7-cylinder.outline", "win", 6326],
  ["bench/records/8x8-cylinder.outline", "loss", 2665],
  ["bench/records/9x6-cylinder.outline", "win", 384],
])("%s is closed", expectClosed);

test("the largest outline is closed", { tags: ["long"] }, () =>
  expectClosed("bench/records/8x8-five.outline", "draw", 731_828),
);

test("the checkpoint of a check answers for every leaf", async () => {
  const checkpoint = file("4x3.leaves", fixture("leaves-v1.leaves"));
  expect(await json(`verify test/fixtures/outline-v1-4x3.outline --solve --checkpoint`, checkpoint)).toMatchObject({
    resumed: 4,
    nodes: 0,
  });
});

test("a proof that is nested without end is refused", async () => {
  const text = fixture("proof-v1.json").replace('"version":1', `"version":${"[".repeat(30_000)}${"]".repeat(30_000)}`);
  expect(await piped(text, "verify -")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/nested more than 100/),
  });
});

test("a proof under a rule that is not known is refused, by its name", async () => {
  const proof = JSON.parse(fixture("proof-v1.json"));
  await expect(verify({ ...proof, rules: { ...proof.rules, torus: true } })).rejects.toMatchObject({
    code: "BAD_FILE",
    message: expect.stringContaining('"torus"'),
  });
});

test("the sample in the manual is a proof", async () => {
  const page = readFileSync(join(ROOT, "docs/proof-formats.md"), "utf8");
  const [text] = /^arbre-proof 2\n.*\n/m.exec(page);
  const body = page
    .match(/(?<=^\| `)[\da-f ]+(?=` \|)/gm)
    .join("")
    .replaceAll(" ", "");
  const proof = Buffer.concat([Buffer.from(text), Buffer.from(body, "hex")]);
  expect(await verify(proof)).toMatchObject({ outcome: "win", positions: 2 });
});
