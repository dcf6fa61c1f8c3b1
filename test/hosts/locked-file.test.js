// What other programs do to a book while it is written, and what happens when it is full.

import * as fs from "node:fs";
import { basename } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OutputFile } from "../../dist/src/apps/cli/output-file.js";
import { LockedFile } from "../../dist/src/hosts/node/locked-file.js";
import { ArbreError, loadGame, mergeBooks, Solver } from "../../dist/src/index.js";
import { stateAfter } from "../../dist/src/rules/games/game.js";
import { parseBook } from "../../dist/src/solver/books/parse.js";
import { BookWriter } from "../../dist/src/solver/books/writer.js";
import { host } from "../../dist/src/solver/session/host.js";
import { scratchFiles } from "../support/command.js";

const file = scratchFiles();
const read = (path) => fs.readFileSync(path, "utf8");
const MAX_BYTES = 512 * 2 ** 20;
let files = 0;

async function begin(text) {
  const path = file(`${++files}.book`);
  const locked = await LockedFile.open(path);
  onTestFinished(() => locked.close().catch(() => {}));
  if (text) locked.append(text);
  return { path, locked };
}

function keptBeside(path) {
  const names = fs.readdirSync(file(".")).filter((name) => name.startsWith(`${basename(path)}.kept-`));
  return names.map((name) => read(file(name)));
}

const replaceWith = (text) => (path) => fs.renameSync(file("other", text), path);

describe.skipIf(process.platform === "win32")("a file in use", () => {
  describe.each([
    ["deleted", (path) => fs.rmSync(path)],
    ["moved", (path) => fs.renameSync(path, `${path}.moved`)],
    ["replaced by a copy", replaceWith("one\ntwo\n")],
    ["replaced by an earlier copy", replaceWith("one\n")],
  ])("that is %s", (_name, disturb) => {
    test("is put back by the next write", async () => {
      const { path, locked } = await begin("one\ntwo\n");
      disturb(path);
      locked.append("three\n");
      expect(read(path)).toBe("one\ntwo\nthree\n");
    });

    test("is put back at the end", async () => {
      const { path, locked } = await begin();
      locked.replace(Buffer.from("one\n"), Buffer.from("two\n"));
      disturb(path);
      await locked.close();
      expect(read(path)).toBe("one\ntwo\n");
    });
  });

  test.each([
    ["adding", (locked) => locked.append("two\n"), "one\n"],
    ["replacing", (locked) => locked.replace(Buffer.from("new\n")), "new\n"],
    ["closing", (locked) => locked.close(), "one\n"],
  ])("whose name another has taken fails at %s, and both are kept", async (_name, act, kept) => {
    const { path, locked } = await begin("one\n");
    replaceWith("own\n")(path);
    await expect(async () => act(locked)).rejects.toThrow(/changed by another program.*the work is in .*kept/);
    expect(() => locked.append("three\n")).toThrow(ArbreError);
    await locked.close();
    expect([read(path), keptBeside(path)]).toEqual(["own\n", [kept]]);
  });

  test.each(["", "longer text\n"])("that is overwritten with %j is not added to", async (text) => {
    const { path, locked } = await begin("one\n");
    fs.writeFileSync(path, text);
    expect(() => locked.append("two\n")).toThrow(/changed by another program$/);
    expect([read(path), keptBeside(path)]).toEqual([text, []]);
  });

  test("is not put back where its link was, since its lock is not there", async () => {
    const link = file("link.book");
    const target = file("target.book", "one\n");
    fs.symlinkSync(target, link);
    const locked = await LockedFile.open(link);
    replaceWith("one\n")(link);
    expect(() => locked.append("two\n")).toThrow(/changed by another program/);
    await locked.close();
    expect([read(link), read(target)]).toEqual(["one\n", "one\n"]);
  });
});

test("a new book does not replace a file that appeared meanwhile", async () => {
  const { path, locked } = await begin();
  fs.writeFileSync(path, "notes");
  expect(() => locked.replace(Buffer.from("book"))).toThrow(/the work is in/);
  expect([read(path), keptBeside(path)]).toEqual(["notes", ["book"]]);
});

test.each(["arbre-book\t1", "\ufeffarbre-book\t1"])(
  "no output replaces a book %j that appeared meanwhile",
  async (book) => {
    const path = file(`${++files}.json`);
    const written = new OutputFile(path).fill(async (put) => {
      await put("trace");
      fs.writeFileSync(path, book);
    });
    await expect(written).rejects.toThrow(/is a book or a checkpoint now.*the work is in/);
    expect([read(path), keptBeside(path)]).toEqual([book, ["trace"]]);
  },
);

test("a file is not replaced by more than can be read", async () => {
  const { path, locked } = await begin("one\n");
  expect(() => locked.replace(...Array(513).fill(new Uint8Array(2 ** 20)))).toThrow(/512MB/);
  locked.append("two\n");
  expect(read(path)).toBe("one\ntwo\n");
});

test("a file grows to the most that can be read, and no further", { tags: "long" }, async () => {
  const path = file("full.book", "");
  fs.truncateSync(path, MAX_BYTES - 4);
  const locked = await LockedFile.open(path);
  locked.append("one\n");
  expect(() => locked.append("\n")).toThrow(expect.objectContaining({ code: "TOO_LARGE" }));
  await locked.close();
  expect(fs.statSync(path).size).toBe(MAX_BYTES);
});

/** A file in memory, with room for so many bytes. */
function fileWithRoom(room) {
  let length = 0;
  const grow = (bytes) => {
    if (bytes > room) throw new ArbreError("TOO_LARGE", "full");
    length = bytes;
  };
  return {
    pieces: [],
    contents: new Uint8Array(),
    append(text) {
      grow(length + text.length);
      this.pieces.push(Buffer.from(text));
    },
    replace(...pieces) {
      grow(Buffer.concat(pieces).length);
      this.pieces = pieces;
    },
    async close() {},
  };
}

async function solveWith(options) {
  const solver = new Solver({ size: "4x4", threads: 1, ...options });
  try {
    return await solver.solve("");
  } finally {
    await solver.close();
  }
}

test("a full file leaves a solve its result, and stops a merge", async () => {
  const other = file("other.book");
  await solveWith({ checkpoint: other });
  const header = read(other).indexOf("\n") + 1;
  const spy = vi.spyOn(host.storage, "openToAppend").mockImplementation(async () => fileWithRoom(header));
  onTestFinished(() => spy.mockRestore());
  const onNotice = vi.fn();
  const result = await solveWith({ checkpoint: "full.book", onNotice });
  expect([result.outcome, onNotice.mock.calls]).toEqual(["draw", [[expect.stringMatching(/not recorded/)]]]);
  await expect(mergeBooks([other], { output: "full.book" })).rejects.toMatchObject({ code: "TOO_LARGE" });
});

async function writerWithRoom(game, room) {
  const stored = fileWithRoom(room);
  const notices = [];
  const writer = await BookWriter.open({ openToAppend: () => stored }, "b", game, (text) => notices.push(text));
  return {
    writer,
    stored,
    notices,
    reread: () => parseBook(Buffer.concat(stored.pieces), "b", game, expect.fail).book,
  };
}

const DRAW = { min: 0, max: 0 };

test.each([
  [2, "fit once the others are dropped", DRAW],
  [1, "never fit", expect.not.objectContaining(DRAW)],
])("after %i drops, the last records of a full checkpoint %s", async (drops, _name, last) => {
  const game = await loadGame({});
  const states = [0, 1, 2, 3].map((move) => stateAfter(game, game.start(), move));
  const measured = await writerWithRoom(game, Infinity);
  for (const state of states.slice(0, 2)) measured.writer.record(state, DRAW);
  const { writer, notices, reread } = await writerWithRoom(game, Buffer.concat(measured.stored.pieces).length);
  for (const state of states) writer.record(state, DRAW);
  for (const state of states.slice(0, drops)) writer.drop(state);
  await writer.close();
  expect([reread().size, reread().lookUp(states[3]), notices.length]).toEqual([2, last, 1]);
});

test("a book is written afresh in pieces, not as one string", async () => {
  const game = await loadGame({});
  const { writer, stored } = await writerWithRoom(game, Infinity);
  const states = [0, 1, 2].map((move) => stateAfter(game, game.start(), move));
  for (const state of states) writer.add(state, DRAW, "1".repeat(2 ** 20));
  const before = Buffer.concat(stored.pieces);
  for (let drops = 0; drops <= 1000; drops++) {
    writer.record(game.start(), DRAW);
    writer.drop(game.start());
  }
  expect(Buffer.concat(stored.pieces).equals(before)).toBe(true);
  expect(Math.max(...stored.pieces.map(({ length }) => length))).toBeLessThan(2 ** 21);
});
