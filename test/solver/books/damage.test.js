import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nodeHost } from "../../../dist/src/hosts/node/host.js";
import { loadGame } from "../../../dist/src/index.js";
import { parseBook } from "../../../dist/src/solver/books/parse.js";
import { BookWriter } from "../../../dist/src/solver/books/writer.js";
import { ROOT, scratchFiles } from "../../support/command.js";
import { minimax } from "../../support/minimax.js";

const file = scratchFiles();
const FIXTURE = readFileSync(join(ROOT, "test/fixtures/book-v1.book"));
const game = await loadGame({ size: "4x3", line: 3 });
const valueAt = minimax(game);

/** How many entries the bytes give, all of them true, or "refused". */
function trueEntriesIn(bytes, notify = () => {}) {
  let book;
  try {
    ({ book } = parseBook(Buffer.from(bytes), "copy.book", game, notify));
  } catch (error) {
    expect(error.code).toBe("BAD_FILE");
    return "refused";
  }
  for (const record of book.entries()) {
    const value = valueAt(record.state);
    expect(record.bounds.min <= value && value <= record.bounds.max).toBe(true);
  }
  return book.size;
}

test("a book of version 1 opens whole, with any line ends", () => {
  expect(trueEntriesIn(FIXTURE)).toBe(11);
  expect(trueEntriesIn(`\ufeff${String(FIXTURE).replaceAll("\n", "\r\n")}`)).toBe(11);
});

test("a book cut at any byte keeps its whole records, with a notice of a torn one", () => {
  for (let length = 0; length <= FIXTURE.length; length++) {
    const notices = [];
    const entries = trueEntriesIn(FIXTURE.subarray(0, length), (notice) => notices.push(notice));
    const wholeLines = String(FIXTURE.subarray(0, length + 1)).split("\n").length - 1;
    expect(entries).toBe(wholeLines === 0 ? "refused" : wholeLines - 1);
    const isTorn = wholeLines > 0 && FIXTURE[length - 1] !== 10 && FIXTURE[length] !== 10;
    expect(notices).toHaveLength(isTorn ? 1 : 0);
  }
});

test("a book with any bit flipped is refused, or loses its last line", () => {
  const lastLine = FIXTURE.lastIndexOf("\n", -2);
  for (let at = 0; at < FIXTURE.length; at++) {
    for (let bit = 0; bit < 8; bit++) {
      const entries = trueEntriesIn(FIXTURE.map((byte, index) => (index === at ? byte ^ (1 << bit) : byte)));
      expect(at < lastLine ? ["refused"] : ["refused", 9, 10, 11]).toContain(entries);
    }
  }
});

test("a writer goes on from a cut at any byte", async () => {
  const value = valueAt(game.start());
  for (let length = 0; length <= FIXTURE.length; length++) {
    const path = file("resumed.book", FIXTURE.subarray(0, length));
    const writer = await BookWriter.open(nodeHost.storage, path, game, () => {});
    const held = writer.book.size;
    const isNew = writer.book.lookUp(game.start()).min !== value;
    writer.record(game.start(), { min: value, max: value });
    await writer.close();
    expect(trueEntriesIn(readFileSync(path), expect.fail)).toBe(held + Number(isNew));
  }
});
