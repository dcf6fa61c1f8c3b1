import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { buildBook, checkBook, loadGame, Position, readBook } from "../../../dist/src/index.js";
import { CompactBook } from "../../../dist/src/solver/books/compact-book.js";
import { formatCompactBook } from "../../../dist/src/solver/books/compact-format.js";
import { DeepPart } from "../../../dist/src/solver/books/deep-part.js";
import { parseEitherBook } from "../../../dist/src/solver/books/parse.js";
import { Shelf } from "../../../dist/src/solver/books/shelf.js";
import { arbre, ROOT, scratchFiles } from "../../support/command.js";
import { after, minimax, reachable, worthOf } from "../../support/minimax.js";
import { anyRules, between, lineGame, optionsOf, seeded } from "../../support/positions.js";
import { solve } from "../../support/solvers.js";

const file = scratchFiles();
const FIXTURE = join(ROOT, "test/fixtures/book-v2.book");
const SMALL = { size: "4x3", line: 3, threads: 1 };
const open = (path, game) => parseEitherBook(readFileSync(path), path, game, expect.fail);

test("a compact book holds each position to its depth, with its value and a best move", { tags: "long" }, async () => {
  let books = 0;
  const small = anyRules({ columns: between(1, 4), rows: between(1, 3), line: between(2, 4) });
  const property = fc.asyncProperty(small, fc.boolean(), between(0, 5), async (rules, weak, depth) => {
    const game = lineGame(rules);
    fc.pre(game.cells <= 9 || rules.gravity);
    const path = file(`${books++}.book`);
    await buildBook(path, { ...optionsOf(rules), weak, depth, compact: true, threads: 1, table: "1MB" });
    const [book, valueAt] = [open(path, game), minimax(game)];
    for (const state of reachable(game).filter((each) => game.result(each) === undefined)) {
      const answer = book.find(state);
      expect(answer !== undefined).toBe(book.plyOf(state) <= depth);
      if (!answer) continue;
      const [value, next] = [valueAt(state), after(game, state, answer.move)];
      const found = [answer.bounds.min, answer.bounds.max, worthOf(game, state, next, valueAt(next))];
      expect(found[0] <= value && value <= found[1] && game.moves(state).includes(answer.move)).toBe(true);
      for (const each of found) expect(weak ? Math.sign(each) : each).toBe(weak ? Math.sign(value) : value);
    }
  });
  await fc.assert(property, seeded(30));
});

test("a compact book of version 2 opens whole, and answers with no search", async () => {
  const { entries, rows } = await readBook(FIXTURE);
  expect([entries, rows.length]).toEqual([37, 37]);
  expect(rows[0]).toMatchObject({ position: "start", plies: 9 });
  expect(await checkBook(FIXTURE, { sample: 100, threads: 1 })).toMatchObject({ checked: 37, faults: [] });
  expect(await solve({ ...SMALL, book: FIXTURE }, "43")).toMatchObject({ fromBook: true, nodes: 0, exact: true });
});

test("a compact book that is cut, lengthened or has a bit flipped is refused", async () => {
  const [bytes, game] = [readFileSync(FIXTURE), await loadGame(SMALL)];
  const damaged = [...bytes.keys()].flatMap((at) => [
    bytes.subarray(0, at),
    ...[1, 2, 4, 8, 16, 32, 64, 128].map((bit) => bytes.map((byte, index) => (index === at ? byte ^ bit : byte))),
  ]);
  for (const copy of [...damaged, Buffer.concat([bytes, bytes])]) {
    expect(() => parseEitherBook(copy, "copy", game, () => {})).toThrow(expect.objectContaining({ code: "BAD_FILE" }));
  }
});

test("book check finds a false best move under a true checksum", async () => {
  const { game, state } = Position.parse("11223", { size: "4x4" });
  const book = new CompactBook(game, false);
  const { score } = await solve({ size: "4x4" }, "11223");
  book.add(5, [book.recordOf(state, score, 0)]);
  const { faults } = await checkBook(file("false.book", formatCompactBook(book)), { threads: 1 });
  expect(faults.map(({ reason }) => reason)).toEqual(["has a wrong best move"]);
});

test("a second build adds to the first, and --costly adds the turns of perfect play", {
  tags: ["long", "thorough"],
}, async () => {
  const [path, options] = [file("deeper.book"), { size: "5x4", compact: true, threads: 1 }];
  await buildBook(path, { ...options, depth: 2 });
  await buildBook(path, { ...options, depth: 1, costly: 1 });
  const game = await loadGame({ size: "5x4" });
  const book = open(path, game);
  expect(book.shelves.slice(0, 3).map(({ size }) => size)).toEqual([1, 3, 13]);
  const reply = (state) => after(game, state, book.find(state).move);
  for (const move of game.moves(game.start())) {
    const answered = reply(after(game, game.start(), move));
    for (const next of game.moves(answered)) expect(book.find(after(game, answered, next))).toBeDefined();
  }
  expect(await checkBook(path, { sample: 200, threads: 1 })).toMatchObject({ unchecked: 0, faults: [] });
});

test("the deep part is fetched once a position needs it, and again after a failure", async () => {
  const game = await loadGame(SMALL);
  const whole = open(FIXTURE, game);
  const shelves = whole.shelves.map((shelf, ply) => (ply <= 1 ? shelf : new Shelf(game.rules, ply)));
  const [top, notices] = [new CompactBook(game, false, shelves), []];
  let fetches = 0;
  const fetchWhole = async () => (++fetches === 1 ? Promise.reject(new Error("offline")) : whole);
  const deepPart = new DeepPart(top, fetchWhole, (notice) => notices.push(notice));
  const reach = (moves) => deepPart.reach(Position.parse(moves, SMALL).state);
  await Promise.all([reach("start"), reach("114422")]);
  expect(fetches).toBe(0);
  await reach("1");
  expect([top.size, notices]).toEqual([3, [expect.stringMatching(/offline/)]]);
  await Promise.all([reach("1"), reach("12")]);
  expect([top.size, fetches]).toEqual([whole.size, 2]);
});

test.each([
  ["book build --depth 1 --output", "v2", /compact book, which only/],
  ["solve --checkpoint", "v2", /compact book, which only/],
  ["book build --depth 1 --compact --weak --output", "v2", /made without --weak/],
  ["book build --depth 1 --compact --output", "v1", /is a text book/],
  ["book build --depth 1 --compact --popout --output", "v1", /other than PopOut/],
  ["book build --depth 1 --costly 5 --output", "v1", /needs --compact/],
])("%s refuses a book of %s, and leaves it alone", { tags: "long" }, async (command, version, message) => {
  const bytes = readFileSync(join(ROOT, `test/fixtures/book-${version}.book`));
  const path = file("refused.book", bytes);
  const ended = await arbre(command, path, "--size", "4x3", "--line", "3");
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readFileSync(path)).toEqual(bytes);
});
