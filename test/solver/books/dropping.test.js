import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { Position, randomPositions } from "../../../dist/src/index.js";
import { BookSet } from "../../../dist/src/solver/books/book-set.js";
import { host } from "../../../dist/src/solver/session/host.js";
import { scratchFiles } from "../../support/command.js";

const file = scratchFiles();
const { game } = Position.parse();
const DRAWN = { min: 0, max: 0 };

test("a checkpoint drops the cheap records that it is done with, and none that it held before", async () => {
  const path = file("dropping.book");
  const open = () => BookSet.open(host.storage, game, { checkpoint: path }, () => {});
  const [old, costly, needed, late, ...cheap] = [...randomPositions({ count: 3000, plies: "24", seed: 1 })].map(
    (position) => Position.parse(String(position)).state,
  );
  const first = await open();
  first.offer(old, DRAWN, 2000);
  await first.close();

  const second = await open();
  second.offer(costly, DRAWN, 1e7);
  second.offer(needed, DRAWN, 2000);
  for (const state of [old, costly, late, ...cheap]) {
    second.offer(state, DRAWN, 2000);
    second.release(state);
  }
  second.offer(late, DRAWN, Infinity);
  await second.close();

  expect(readFileSync(path, "utf8").split("\n").length).toBeLessThan(1100);
  expect(readdirSync(dirname(path))).toEqual(["dropping.book"]);
  const third = await open();
  for (const state of [old, costly, needed, late]) expect(third.lookUp(state)).toEqual(DRAWN);
  await third.close();
});
