import { Readable } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { Position, readRows } from "../../dist/src/index.js";
import { between, seeded } from "../support/positions.js";
import { collect } from "../support/solvers.js";

async function rowsIn(...pieces) {
  const bytes = Readable.from(pieces.map((piece) => Buffer.from(piece)));
  return collect(readRows(bytes.pipe(new DecodeStream({ defaultEncoding: "utf-8", maxBytes: 2 }))));
}

const SAVINGS = {
  "as it is": (text) => text,
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "with CR": (text) => text.replaceAll("\n", "\r"),
  "with a byte-order mark": (text) => `\ufeff${text}`,
  "as UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "in capitals": (text) => text.toUpperCase(),
  "with trailing spaces": (text) => text.replaceAll("\n", "  \n"),
  "with blank rows": (text) => `\n${text.replaceAll("\n", "\n\n")}`,
  "under a title": (text) => `Positions from our club\n\n${text}`,
  "inside a fence": (text) => `\`\`\`text\n${text}\`\`\`\n`,
  "with no last line end": (text) => text.trimEnd(),
};

const FILES = {
  "a list": "4453 -2\n44 1\n",
  "a list with a header": "position score\n4453 -2\n44 1\n",
  CSV: "id,position,score\n1,4453,-2\n2,44,1\n",
  TSV: "moves\tscore\n4453\t-2\n44\t1\n",
  "semicolons and quotes": '"Position";"Score"\n"4453";"-2"\n;\n"44";"1"\n',
  "JSON Lines": '{"position":"4453","score":-2}\n{"moves":[44],"score":1}\n',
};

describe.each(Object.entries(FILES))("%s", (_name, text) => {
  test.each(Object.entries(SAVINGS))("reads the same %s", async (_how, save) => {
    expect((await rowsIn(save(text))).map(({ position, label }) => [position, label?.score])).toEqual([
      ["4453", -2],
      ["44", 1],
    ]);
  });
});

test("a row of only a space and a score is the start", async () => {
  expect(await rowsIn(" 1\n")).toMatchObject([{ position: "start", label: { score: 1 } }]);
});

test("a UCI row becomes a diagram, with an outcome for the first player", async () => {
  const cells = ["x", "o", ...Array(40).fill("b")];
  const position = "......./......./......./......./o....../x......";
  expect(await rowsIn(`${cells},win\n`)).toMatchObject([{ position, label: { outcome: "win", isForFirst: true } }]);
});

test("carried cells come back from CSV, wherever the input is cut into pieces", () => {
  const note = fc.string({ unit: fc.constantFrom(...'ab,;"\né'), maxLength: 12 }).map((text) => `<${text}>`);
  const property = fc.asyncProperty(
    fc.array(note, { minLength: 1 }),
    fc.constantFrom(",", ";", "\t"),
    between(0, 60),
    async (notes, delimiter, cut) => {
      const bytes = Buffer.from(
        Papa.unparse(
          notes.map((text) => ({ position: "4,4", note: text })),
          { delimiter },
        ),
      );
      const rows = await rowsIn(bytes.subarray(0, cut), bytes.subarray(cut));
      expect(rows.map(({ position, carried }) => [position, carried.note])).toEqual(notes.map((text) => ["4,4", text]));
    },
  );
  return fc.assert(property, seeded(200));
});

test("a stray quote spoils only its own row", async () => {
  const rows = await rowsIn('position,note\n44,"open\n45,fine\n');
  expect(rows).toMatchObject([
    { line: 2, error: expect.stringMatching(/quote/) },
    { line: 3, position: "45" },
  ]);
});

test("a row over 64KB is refused and not kept", async () => {
  const rows = await rowsIn("44\n", ...Array(100).fill("4".repeat(50_000)), "\n45\n");
  expect(rows).toMatchObject([
    { position: "44" },
    { line: 2, error: expect.stringMatching(/64KB/) },
    { line: 3, position: "45" },
  ]);
  expect(rows[1].position.length).toBeLessThan(100);
});

test("random bytes never crash the reader", () => {
  const heads = fc.constantFrom("", "position,score\n", '{"position":"4"}\n');
  const property = fc.asyncProperty(heads, fc.oneof(fc.uint8Array(), fc.json(), fc.string()), async (head, rest) => {
    for (const row of await rowsIn(head, rest)) expect(row.position).toBeTypeOf("string");
  });
  return fc.assert(property, seeded(500));
});

test("a title that could pass for a header gives way to the real one", async () => {
  expect(await rowsIn("Positions,March 2026\n;;\nMoves;Score\n44;1\n")).toMatchObject([
    { position: "44", label: { score: 1 } },
  ]);
});

test.each([0, 2])("a JSON document with an indent of %i gives its rows", async (indent) => {
  const text = JSON.stringify(
    [{ moves: "4453", note: { text: 'a "}" b' } }, { moves: "44", score: 1 }, "45"],
    null,
    indent,
  );
  expect(await rowsIn(text)).toMatchObject([
    { position: "4453", carried: { note: { text: 'a "}" b' } } },
    { position: "44", label: { score: 1 } },
    { position: "45" },
  ]);
});

test("a JSON document that is cut short ends in a bad row", async () => {
  expect(await rowsIn('[\n{"moves": "44"},\n{"moves": "4')).toMatchObject([
    { position: "44" },
    { line: 3, error: expect.stringMatching(/not valid JSON/) },
  ]);
});

test("a bitboard is not taken for moves", async () => {
  expect(await rowsIn("position,mask\n1,3\n")).toMatchObject([{ error: expect.stringMatching(/bitboard/) }]);
});

test.each([0, 2])("a list of boards, or one inside an object, gives its rows with an indent of %i", async (indent) => {
  const boards = ["x..", "xo."].map((top) => [top, "...", "..."].map((row) => [...row]));
  for (const document of [boards, { boards }, { info: { count: 2 }, data: boards.map((board) => ({ board })) }]) {
    const rows = await rowsIn(JSON.stringify(document, null, indent));
    const texts = rows.map(({ position }) => Position.parse(position, { game: "tictactoe" }).text);
    expect(texts).toEqual(["x../.../...", "xo./.../..."]);
  }
});

test("the rules of an outer object hold for the rows inside it", async () => {
  const rows = await rowsIn(JSON.stringify({ info: { misere: true, count: 1 }, rows: [{ moves: "44" }] }));
  expect(rows.map(({ carried }) => carried)).toEqual([{ misere: true }]);
});

test.each([
  ['{"moves": []}', undefined, "start"],
  ['id, position, note\n1, "4,4,5", "a, b"', undefined, "4,4,5"],
  ["Game,CurrentState\n1,x../.o./...", undefined, "x../.o./..."],
  ["moves,Opening line\n44,4453", "opening line", "4453"],
  ['{"moves": "44", "later": [4, 4, 5]}', "later", '{"position":[4,4,5]}'],
])("the position of %j, with the column %s", async (text, column, position) => {
  const rows = [];
  for await (const row of readRows(text, { column })) rows.push(row);
  expect(rows).toMatchObject([{ position }]);
  expect(rows[0].error).toBeUndefined();
});

test("a column that no header has is refused", () =>
  expect(readRows("a,b\n1,2", { column: "c" }).next()).rejects.toThrow(/no header has a column named "c"/));
