// The property test of reasons is worth only as much as it can find. So each part of each reason is dropped in turn.
//
// One is missing: the stones that make a line through a dead cell needless. The proof calls for them, but they matter only
// where an entry of another colouring uses that line, and no search here has come upon such a position.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { compileKernel } from "../../dist/.build/compile-kernel.js";
import { makeTemplate } from "../../dist/.build/make-template.js";
import { Seeded } from "../../dist/src/rules/games/seeded.js";
import { lineGame } from "../support/positions.js";
import { ReasonJudge, ReasonSource } from "../support/reasons.js";

/** One build has all the faults, and this word of its memory says which is in force. */
const FAULT_AT = 1020;
const SEARCHES = { mostEmpties: 26, nodes: 300, colourings: 12 };
const MOST_SEARCHES = 10_000;
const [NO_STONES, NO_LINES] = ["u64(0)", "~u64(0)"];

const NORMAL = [{}, { columns: 9, rows: 4 }, { columns: 5, rows: 7 }, { columns: 7, rows: 5, line: 5 }];
const MISERE = [
  { columns: 6, rows: 5, misere: true },
  { columns: 5, rows: 6, misere: true },
];

/** Each has its boards and file, a piece of source in which the part is in «», and what takes the part's place. */
const PARTS = [
  [
    "the lines of a side that has no safe move",
    MISERE,
    "expand.ts",
    "restOn(«without(ALL_CELLS, or(mover, rival))»",
    NO_LINES,
  ],
  [
    "the lines of the quickest win",
    NORMAL,
    "cut-offs/static-verdict.ts",
    ": «buriedCells(filled)», none());",
    NO_LINES,
  ],
  [
    "the lines of the quickest loss",
    NORMAL,
    "cut-offs/static-verdict.ts",
    ": «or(buriedCells(or(filled, move)), move)»",
    NO_LINES,
  ],
  ["the lines of a win in three", NORMAL, "cut-offs/static-verdict.ts", "restOn(«or(buried, move)»", NO_LINES],
  [
    "the stones of a win in three",
    NORMAL,
    "cut-offs/static-verdict.ts",
    "«or(move, without(and(threats, without(ALL_CELLS, filled)), above(buried)))»",
    NO_STONES,
  ],
  ["the lines of no win in three", NORMAL, "cut-offs/static-verdict.ts", "«and(deeper, above(deeper))»", NO_LINES],
  [
    "the stones of no win in three",
    NORMAL,
    "cut-offs/static-verdict.ts",
    "«without(and(rivalThreats, buried), deeper)»",
    NO_STONES,
  ],
  [
    "the lines of a side with none left",
    MISERE,
    "cut-offs/static-verdict.ts",
    "restOn(«none()», none(), MISERE",
    NO_LINES,
  ],
  ["the lines of a pairing", NORMAL, "cut-offs/claims.ts", "«or(claimed, neverPlayed)»", NO_LINES],
  ["the stones of a claimed line", NORMAL, "cut-offs/claims.ts", "needsLine ? «claimed»", NO_STONES],
  ["the stones of traps", NORMAL, "cut-offs/claims.ts", "«without(traps, above(neverPlayed))»", NO_STONES],
  [
    "the stones of two threats over a line",
    NORMAL,
    "cut-offs/refutations.ts",
    "«and(above(line), threats)»",
    NO_STONES,
  ],
  [
    "the stones by which the follower wins first",
    NORMAL,
    "cut-offs/refutations.ts",
    "or(winningCells, «held»)",
    NO_STONES,
  ],
  ["the lines of one claimed column", NORMAL, "cut-offs/odd-replies.ts", "restOn(«claimed»", NO_LINES],
  [
    "the upright lines of one claimed column",
    NORMAL,
    "cut-offs/odd-replies.ts",
    "«above(verticals)», and(free",
    NO_LINES,
  ],
  ["the stones of one claimed column", NORMAL, "cut-offs/odd-replies.ts", "or(ownLines, «own»)", NO_STONES],
  ["the stones of a playable threat", NORMAL, "partition/explain.ts", "or(«playable», overMoves)", NO_STONES],
  ["the stones of a threat over a move", NORMAL, "partition/explain.ts", "or(playable, «overMoves»)", NO_STONES],
  ["the lines that a losing move would fill", NORMAL, "partition/explain.ts", "or(«buriedCells(filled)»", NO_LINES],
  ["the lines through dead cells", NORMAL, "partition/explain.ts", "needSlantsThrough(node, «dead»)", NO_STONES],
  [
    "the threats that end play in a column",
    NORMAL,
    "partition/explain.ts",
    "needStonesFor(node, winner, «endingPlay»)",
    NO_STONES,
  ],
  ["a child's stones", NORMAL, "partition/reason.ts", "«child.neededStones»", NO_STONES],
  ["a child's lines", NORMAL, "partition/reason.ts", "linesThrough(«played»", NO_LINES],
  [
    "the stones of an exact entry",
    NORMAL,
    "partition/reason.ts",
    "cellsOnLines(«without(ALL_CELLS, ownerStones(node, verdict < node.bound))»",
    NO_STONES,
  ],
  ["the lines of an exact entry", NORMAL, "partition/reason.ts", "«v128.not(noLines())»", "noLines()"],
  [
    "misère: the lines of the quickest win",
    MISERE,
    "cut-offs/static-verdict.ts",
    "MISERE ? «without(ALL_CELLS, filled)»",
    NO_LINES,
  ],
  [
    "misère: the lines of the quickest loss",
    MISERE,
    "cut-offs/static-verdict.ts",
    "MISERE ? «without(ALL_CELLS, or(filled, move))»",
    NO_LINES,
  ],
  [
    "misère: the stones of a losing move",
    MISERE,
    "partition/explain.ts",
    "needStonesFor(node, owner, «playable»)",
    NO_STONES,
  ],
  [
    "misère: the lines of a pairing",
    MISERE,
    "cut-offs/replies.ts",
    "«or(lowerCells, neverPlayed)», hasLines",
    NO_LINES,
  ],
  ["misère: the stones of traps", MISERE, "cut-offs/replies.ts", ": «and(lowerCells, threats)»", NO_STONES],
  [
    "misère: the stones of a line that comes first",
    MISERE,
    "cut-offs/replies.ts",
    "hasLines ? «lowerCells»",
    "and(lowerCells, threats)",
  ],
  [
    "misère: the lines of the length",
    MISERE,
    "cut-offs/replies.ts",
    "«or(lowerCells, neverPlayed)», lowerCells)",
    NO_LINES,
  ],
  ["misère: the stones of the length", MISERE, "cut-offs/replies.ts", "neverPlayed), «lowerCells»);", NO_STONES],
  ["misère: the lines of avoidance", MISERE, "cut-offs/avoidance.ts", "«without(empty, linelessCells)»", NO_LINES],
];

function faultySources() {
  const edits = {};
  for (const file of new Set(PARTS.map((part) => part[2]))) {
    let source = readFileSync(`src/engines/kernel/${file}`, "utf8");
    const places = PARTS.flatMap(([, , partFile, piece, weak], index) => {
      if (partFile !== file) return [];
      const [before, part, after] = piece.split(/[«»]/);
      expect(source).toContain(before + part + after);
      return [{ at: source.indexOf(before + part + after) + before.length, part, weak, fault: index + 1 }];
    });
    for (const { at, part, weak, fault } of places.sort((a, b) => b.at - a.at)) {
      const either = `(load<i32>(${FAULT_AT}) === ${fault} ? ${weak} : ${part})`;
      source = source.slice(0, at) + either + source.slice(at + part.length);
    }
    edits[basename(file)] = source;
  }
  return edits;
}

describe("a reason that lacks", { tags: ["long", "thorough"] }, () => {
  let template;
  beforeAll(async () => {
    template = makeTemplate(await compileKernel("src/engines/kernel", "64", faultySources()));
  });

  test.for(PARTS.map(([name, boards], index) => [name, boards, index + 1]))("%s is refuted", ([, boards, fault]) => {
    const trials = boards.map((rules) => {
      const game = lineGame(rules);
      // Every position gets an exact entry too.
      const [sound, weak] = [0, 1].map(() => new ReasonSource(() => structuredClone(template), game, { largeWork: 0 }));
      new Int32Array(weak.shared.memory.buffer, FAULT_AT, 1).fill(fault);
      return { sound, weak, judge: new ReasonJudge(game) };
    });
    let found;
    for (let seed = 1; seed <= MOST_SEARCHES && !found; seed++) {
      const { sound, weak, judge } = trials[seed % trials.length];
      // Only the entries that the fault has changed are worth solving, and each of those is worth several tries.
      const [before, now] = [sound, weak].map((source) => source.entries(new Seeded(seed), SEARCHES));
      const unchanged = new Set(before.map((entry) => JSON.stringify(entry)));
      const random = new Seeded(seed);
      for (const entry of now.filter((one) => !unchanged.has(JSON.stringify(one))))
        for (let tries = 0; tries < 4; tries++) found ??= judge.counterexample(entry, random);
    }
    expect(found).toBeDefined();
  });
});
