import { readFileSync, statSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { verifyLeaves, verifyOutline } from "../../dist/src/index.js";
import { arbre, json, kill, MAIN, scratchFiles, shell, start } from "../support/command.js";
import { sealed } from "../support/proofs.js";

const file = scratchFiles();
const OUTLINE = "test/fixtures/outline-v1.outline";
const bytes = readFileSync(OUTLINE);
const { leaves } = await verifyOutline(bytes);
const HONEST_PEER = `"${process.execPath}" "${MAIN}" batch --weak --threads 1 ${leaves[0].rules}`;

/** A peer that says "win" at once, unless `body` answers first. */
function scriptedPeer(name, body) {
  const script = `import { createInterface } from "node:readline";
    for await (const line of createInterface({ input: process.stdin })) { ${body}; console.log(line, 1); }`;
  return `"${process.execPath}" "${file(`${name}.mjs`, script)}"`;
}

/** An outline of 4x3 that opens in column 2, and assumes that every reply then loses. With lines of four that is false. */
function smallOutline(line) {
  const rules = { game: "connect4", size: "4x3", line, misere: false, cylinder: false, popout: false };
  const claim = { rules, position: "start", toMove: "first", outcome: "win" };
  return sealed({ format: "arbre-outline", version: 1, claim, records: 5, numbers: [3, 0, 0, 0, 0] });
}

/** An outline of 4x3 in which the first player opens in column 2, and each side assumes that it is not lost after that. */
function boundedOutline(line) {
  const rules = { game: "connect4", size: "4x3", line, misere: false, cylinder: false, popout: false };
  const claim = { rules, position: "start", toMove: "first", outcome: "draw" };
  return sealed({ format: "arbre-outline", version: 2, claim, records: 7, numbers: [3, 1, 1, 1, 1, 1, 1] });
}

test("a true outline passes, and the command says what is proven", async () => {
  const { status, stdout } = await arbre(`verify ${OUTLINE} --solve`);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Verified that start is a win.* its 434 leaves again/)]);
  expect(await verifyLeaves(smallOutline(3))).toMatchObject({
    valid: true,
    leaves: 4,
    agreed: 4,
    wrong: 0,
    unfinished: 0,
  });
});

test("a false leaf fails the check, and is named", async () => {
  const { status, stdout, stderr } = await arbre("verify --solve", file("false.outline", smallOutline(4)));
  expect(status).toBe(1);
  expect(stderr).toMatch(/leaf 2\d is wrong: the outline has a win, and arbre finds a draw/);
  expect(stdout).toMatch(/^It is not shown that/);
});

test("a leaf that is cut short fails the check, and is named", async () => {
  const report = await verifyLeaves(bytes, { nodes: 1, threads: 1 });
  expect(report).toMatchObject({ valid: false, wrong: 0, unfinished: report.faults.length });
  expect(leaves.map(({ position }) => position)).toContain(report.faults[0].position);
  expect(report.faults[0].found).toBe("unknown");
});

test("a leaf that claims a bound agrees if it is won, and is wrong if it is lost", async () => {
  expect(await verifyLeaves(boundedOutline(4))).toMatchObject({ valid: true, agreed: 6 });
  const { valid, agreed, faults } = await verifyLeaves(boundedOutline(3));
  expect([valid, agreed]).toEqual([false, 4]);
  expect(faults).toEqual(Array(2).fill(expect.objectContaining({ assumed: "draw-or-win", found: "loss" })));
  const rows = await shell(
    `arbre verify ${file("bounded.outline", boundedOutline(3))} --leaves | arbre batch --size 4x3 --line 3 --weak --check`,
  );
  expect([rows.status, rows.stderr.match(/expected a draw-or-win, found a loss/g).length]).toEqual([1, 2]);
});

test("a bound beside a score is checked too", async () => {
  const rows = file("beside.jsonl", '{"position":"2","score":-1,"outcome":"draw-or-win"}\n');
  const { status, stderr } = await arbre("batch --size 4x3 --line 3 --weak --check", rows);
  expect([status, stderr]).toEqual([1, expect.stringContaining("expected a draw-or-win")]);
});

test("a bound in the checkpoint does not pass for an outcome", async () => {
  const checkpoint = file("bounds.leaves");
  await verifyLeaves(boundedOutline(4), { checkpoint });
  expect(await verifyLeaves(boundedOutline(4), { checkpoint })).toMatchObject({ valid: true, resumed: 6 });
  expect(await verifyLeaves(smallOutline(4), { checkpoint })).toMatchObject({ resumed: 0, wrong: 4 });
});

test("a sample proves nothing, and its seed chooses its leaves", async () => {
  const checkpoint = file("sample.leaves");
  const sampled = (seed) => verifyLeaves(bytes, { sample: 20, seed, checkpoint, threads: 1 });
  expect(await sampled(1)).toMatchObject({ valid: false, agreed: 20, wrong: 0, unfinished: 414, faults: [] });
  expect(await sampled(1)).toMatchObject({ agreed: 20, resumed: 20 });
  const both = await sampled(2);
  expect([both.resumed, both.agreed > 30]).toEqual([20, true]);
});

test("a whole proof has no leaves to solve", async () => {
  expect(await json("verify test/fixtures/proof-v2.proof --solve")).toMatchObject({ valid: true, leaves: 0 });
});

test("a peer can solve the leaves", { tags: "long" }, async () => {
  expect(await json(`verify ${OUTLINE} --solve --threads 2 --peer`, HONEST_PEER)).toMatchObject({ agreed: 434 });
});

test("a peer that lies fails the check, and the leaf is named", async () => {
  const { position } = leaves[7];
  const peer = scriptedPeer("liar", `if (line === "${position}") { console.log(line, -3); continue; }`);
  const { status, stderr } = await arbre(`verify ${OUTLINE} --solve --peer`, peer);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`leaf ${position} is wrong`)]);
});

test("a peer that outlasts the time for a leaf goes on with the next", { tags: "long" }, async () => {
  const { position } = leaves[7];
  const peer = scriptedPeer("slow", `if (line === "${position}") while (true);`);
  const report = await verifyLeaves(bytes, { peer, time: "3s" });
  expect(report).toMatchObject({ agreed: 433, unfinished: 1, faults: [{ position, found: "unknown" }] });
});

test("what a peer has answered before it dies is kept", async () => {
  const checkpoint = file("dying.leaves");
  const peer = scriptedPeer("dying", `if (line === "${leaves[7].position}") { process.exitCode = 3; break; }`);
  await expect(verifyLeaves(bytes, { peer, checkpoint })).rejects.toThrow("the peer died with exit status 3");
  expect(readFileSync(checkpoint, "utf8").trim().split("\n")).toHaveLength(1 + 7);
  await expect(verifyLeaves(bytes, { checkpoint })).rejects.toThrow("by another solver");
});

test("neither a book nor the checkpoint of a solve is trusted", async () => {
  const text = readFileSync("test/fixtures/checkpoint-v1.book", "utf8");
  const checkpoint = file("solve.book", text);
  await expect(verifyLeaves(bytes, { checkpoint })).rejects.toThrow("never trusts");
  expect(readFileSync(checkpoint, "utf8")).toBe(text);
  await expect(verifyLeaves(bytes, { book: "builtin" })).rejects.toThrow("never trusts");
});

test("a record that is torn or altered is solved again", async () => {
  const whole = readFileSync("test/fixtures/leaves-v1.leaves", "utf8");
  const checkpoint = file("damaged.leaves", whole.replace("\twin\t", "\tloss\t").slice(0, -4));
  expect(await verifyLeaves(smallOutline(3), { checkpoint })).toMatchObject({ valid: true, resumed: 2 });
  expect(await verifyLeaves(smallOutline(3), { checkpoint })).toMatchObject({ valid: true, resumed: 4, nodes: 0 });
});

test("killed five times, it solves no finished leaf twice", { tags: "long" }, async () => {
  const checkpoint = file("killed.leaves", "");
  const command = `verify bench/records/12x4.outline --solve --checkpoint ${checkpoint}`;
  for (let kills = 0; kills < 5; kills++) {
    const run = start(command);
    const wanted = statSync(checkpoint).size + 500;
    await vi.waitFor(() => expect(statSync(checkpoint).size).toBeGreaterThan(wanted), { timeout: 120_000 });
    await kill(run);
  }
  const solved = readFileSync(checkpoint, "utf8").trim().split("\n");
  expect(solved.length).toBeGreaterThan(50);
  expect(new Set(solved).size).toBe(solved.length);
});

test("the flags of --solve are refused without it, and those of the search with a peer", async () => {
  expect(await arbre(`verify ${OUTLINE} --peer x`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("needs --solve"),
  });
  expect(await arbre(`verify ${OUTLINE} --solve --peer x --nodes 5`)).toMatchObject({ status: 2 });
});
