import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildBook, mergeBooks, Position, readBook } from "../../../dist/src/index.js";
import { BookWriter } from "../../../dist/src/solver/books/writer.js";
import { host } from "../../../dist/src/solver/session/host.js";
import { arbre, scratchFiles } from "../../support/command.js";
import { solve } from "../../support/solvers.js";

const file = scratchFiles();
const GAME = { size: "5x4", threads: 1 };

test("a merged book has all of a compact book and of a checkpoint", async () => {
  const [compact, checkpoint, output] = ["compact", "checkpoint", "both"].map((name) => file(`${name}.book`));
  const { positions } = await buildBook(compact, { ...GAME, depth: 2, compact: true });
  await solve({ ...GAME, checkpoint }, "1122");
  const { entries } = await mergeBooks([compact, checkpoint], { output });
  expect(entries).toBe(positions + (await readBook(checkpoint)).entries);
  for (const position of ["12", "1122"])
    expect(await solve({ ...GAME, book: output }, position)).toMatchObject({ fromBook: true });
});

test("books that contradict each other exit 1, those of two games 2, and neither changes the output", async () => {
  const [honest, lying, other] = ["honest", "lying", "other"].map((name) => file(`${name}.book`));
  await buildBook(honest, { ...GAME, depth: 1 });
  await buildBook(other, { size: "4x4", depth: 0 });
  const { game, state } = Position.parse("start", GAME);
  const writer = await BookWriter.open(host.storage, lying, game, () => {});
  writer.record(state, { min: 1, max: 32_000 });
  await writer.close();
  const before = readFileSync(honest, "utf8");
  const merge = (...books) => arbre("book merge --output", honest, ...books);
  for (const books of [[honest, lying], [lying]])
    expect(await merge(...books)).toMatchObject({ status: 1, stderr: expect.stringMatching(/contradict/) });
  expect(await merge(honest, other)).toMatchObject({ status: 2, stderr: expect.stringMatching(/other rules/) });
  expect(readFileSync(honest, "utf8")).toBe(before);
});
