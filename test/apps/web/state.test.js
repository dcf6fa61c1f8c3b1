// The page's state, without a browser.

import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Position } from "../../../dist/src/index.js";
import { inPageWords, nameOf, turnOf } from "../../../src/apps/web/parts/names.ts";
import { analyse } from "../../../src/apps/web/solving/analysis.ts";
import { addressOf, readAddress } from "../../../src/apps/web/state/address.ts";
import {
  begin,
  changeBeginner,
  changeRules,
  changeSide,
  redo,
  turnTo,
  undo,
  withOtherBeginner,
} from "../../../src/apps/web/state/changes.ts";
import { moversIn, paste } from "../../../src/apps/web/state/paste.ts";
import { coloursOf } from "../../../src/apps/web/state/sides.ts";
import { seeded } from "../../support/positions.js";

vi.mock("../../../src/browser.ts", () => import("../../../dist/src/index.js"));
const solver = vi.hoisted(() => ({}));
vi.mock("../../../src/apps/web/solving/solver.ts", () => ({ solverFor: () => solver }));
vi.stubGlobal("location", { pathname: "" });
afterAll(() => vi.unstubAllGlobals());

const LOST = "?view=play&pos=4343434&level=medium&side=second";
const YELLOW_BEGAN = `${"⚪⚪⚪⚪⚪⚪⚪\n".repeat(5)}⚪⚪🟡🟡🔴⚪⚪`;

/** The page at a link, after some changes. Each is a function and its further arguments. */
function pageAfter(link, ...changes) {
  const page = readAddress(link);
  for (const [change, ...rest] of changes) Object.assign(page, change(page, ...rest));
  return page;
}

describe("a game is never lost, nor given another winner", () => {
  test.each([
    [LOST, [changeSide, "first"]],
    [LOST, [changeRules, { misere: true }]],
    [LOST, [changeRules, { line: 5 }]],
    ["?view=play&pos=43434&level=medium&side=first", [changeRules, { line: 3 }]],
    ["?pos=4453", [changeRules, { size: "8x6" }]],
    ["?pos=4453", [begin]],
  ])("%s after %j", (link, change) => {
    expect(pageAfter(link, change).line.moves).toEqual([]);
    expect(addressOf(pageAfter(link, change, [undo]))).toBe(link);
  });

  test("through several changes of rule in a row", () => {
    const sizes = ["8x6", "8x7"].map((size) => [changeRules, { size }]);
    expect(addressOf(pageAfter("?pos=4453", ...sizes, [undo]))).toBe("?pos=4453");
  });

  test("a variant keeps the moves, and those to redo", () => {
    const page = pageAfter("?pos=4453", [undo], [changeRules, { cylinder: true }], [redo]);
    expect(addressOf(page)).toBe("?cylinder=1&pos=4453");
  });
});

describe("a change of who began", () => {
  test.each([
    ["?pos=4453", "?first=yellow&pos=4453"],
    ["?size=4x2&pos=..../xo..&moves=3,4", "?size=4x2&first=yellow&pos=..../ox..&to-move=first&moves=3,4"],
    [
      "?size=4x2&popout=1&pos=..../xo..&to-move=second&moves=3,4",
      "?size=4x2&popout=1&first=yellow&pos=..../ox..&to-move=second&moves=3,4",
    ],
  ])("keeps the moves of %s, and those to redo", (link, changed) => {
    expect(addressOf(pageAfter(link, [undo], [changeBeginner], [redo]))).toBe(changed);
  });

  test("tells of moves that can no longer be played", () => {
    const { line, notice } = pageAfter("?size=4x4&line=3&pos=..../..../o..x/o..x&moves=1,2", [changeBeginner]);
    expect([line.moves, notice]).toEqual([["1"], expect.stringContaining("move 2 cannot be played")]);
  });
});

test.each([
  ["?pos=1212121", "The game is over"],
  ["?misere=1&pos=1212121", "Red completed a line, which loses in misère"],
  ["?size=3x3&line=3&popout=1&pos=.../o../xoo&to-move=first&moves=p1", "Red's pop completed a line for Yellow"],
  ["?popout=1&pos=4,3,5,p3", "Red to move · Yellow popped column 3"],
])("the line under the headline at %s is: %s", (link, words) => {
  expect(turnOf(readAddress(link).line)).toBe(words);
});

test("an analysis that goes on after a pause keeps its guesses", async () => {
  const guessing = (estimate) => [{ move: "1", outcome: "unknown", plies: null, estimate }];
  const estimates = [0.5, -0.5];
  solver.analyze = async (_position, { time }) => ({ moves: guessing(time && estimates.shift()) });
  let known;
  const report = (findings) => {
    known = findings;
  };
  const run = () =>
    analyse(Position.parse(), { signal: new AbortController().signal, known, report }, { estimates: true });
  await run();
  await run();
  expect(known.moves).toMatchObject(guessing(0.5));
});

describe("in play", () => {
  test("Undo and Redo go from one of the person's turns to the next", () => {
    const plyAfter = (...changes) => pageAfter(LOST, ...changes.map((change) => [change])).line.ply;
    expect([plyAfter(undo), plyAfter(undo, redo), plyAfter(undo, undo, undo, undo)]).toEqual([5, 7, 1]);
  });

  test("the side and the level outlast a visit to another view, and its reload", () => {
    const away = pageAfter(LOST.replace("medium", "hard"), [turnTo, "analyse"], [undo]);
    expect(pageAfter(addressOf(away), [turnTo, "play"])).toMatchObject({ side: "second", level: "hard" });
  });

  test("whoever brings a new position has the move", () => {
    expect(pageAfter(LOST, [turnTo, "analyse"], [paste, "44"], [turnTo, "play"]).side).toBe("first");
    expect(pageAfter("?pos=4", [turnTo, "play"]).side).toBe("second");
  });

  test("two changes of rule are undone at once, though arbre has opened each new game", () => {
    const opening = ({ line }) => ({ line: line.play("1") });
    const changes = ["8x6", "8x7"].flatMap((size) => [[changeRules, { size }], [opening]]);
    expect(addressOf(pageAfter(LOST, ...changes, [undo]))).toBe(LOST);
  });
});

describe("a paste", () => {
  test.each([
    [YELLOW_BEGAN, ["yellow", "red"]],
    [YELLOW_BEGAN.replaceAll("🟡", "🔵"), ["blue", "red"]],
    [YELLOW_BEGAN.replaceAll("🟡", "💛").replaceAll("🔴", "❤️").replaceAll("⚪", "🤍"), ["yellow", "red"]],
    [`${".......\n".repeat(5)}..BBW..`, ["black", "white"]],
    ["o../.../...", ["o", "x"]],
  ])("of %s keeps its colours, in its link and after Undo", (text, sides) => {
    const page = pageAfter("", [paste, text]);
    const again = [readAddress(addressOf(page)), pageAfter("", [paste, text], [begin], [undo])];
    for (const { line } of [page, ...again])
      expect([line.rules.sides, line.position.text]).toEqual([sides, page.line.position.text]);
  });

  test("asks who began where the board does not say, and the answer can be changed", () => {
    const even = YELLOW_BEGAN.replace("🟡", "⚪");
    expect(pageAfter("", [paste, even]).pasteFault.sides).toEqual(["red", "yellow"]);
    const [red, yellow] = ["red", "yellow"].map((first) => pageAfter("", [paste, even, { first }]));
    expect(addressOf(yellow)).toMatch(/first=yellow&pos=.*\.\.\.xo\.\./);
    expect(addressOf({ ...red, line: withOtherBeginner(red.line) })).toBe(addressOf(yellow));
    expect(withOtherBeginner(pageAfter("", [paste, YELLOW_BEGAN]).line)).toBeUndefined();
  });

  test.each([YELLOW_BEGAN, "4453"])("of %s leaves tic-tac-toe for Connect Four", (text) => {
    expect(pageAfter("?game=tictactoe", [paste, text]).line.rules).toMatchObject({ game: "connect4", line: 4 });
  });

  test.each([
    ["", "4450", {}, 'use "Columns count from 0"'],
    ["", "..../..../..../xxx.", {}, 'use "Marks"'],
    ["", "..../..../..../xo.q", {}, 'with "Marks"'],
    ["", "Bot: ....\n....\n....\nx...", {}, "4x4 under Rules"],
    ["", "44\n55\n66 77", {}, /on one line$/],
    ["", YELLOW_BEGAN, { first: "red" }, '"Began: red" goes against'],
    ["", YELLOW_BEGAN, { marks: "a,b" }, '"Marks" must be'],
    ["?popout=1", YELLOW_BEGAN, {}, 'use "To move"'],
  ])("at %j of %j with %j is refused in the page's own words", (link, text, reading, words) => {
    expect(inPageWords(pageAfter(link, [paste, text, reading]).pasteFault.message)).toMatch(words);
  });

  test("of an impossible board is refused before anyone is asked who began", () => {
    const { message, sides } = pageAfter("", [paste, `⚪⚪🟡🔴⚪⚪⚪${"\n⚪⚪⚪⚪⚪⚪⚪".repeat(5)}`]).pasteFault;
    expect([message, sides]).toEqual([expect.stringContaining("floating"), undefined]);
  });

  test("is refused sooner than read at a strange size", () => {
    expect(pageAfter("", [paste, "xo....o.x"]).line.rules.size).not.toBe("9x1");
  });

  test("tells of any rules but the usual ones", () => {
    expect(pageAfter("?misere=1", [paste, YELLOW_BEGAN]).notice).toContain("four in a row loses");
    expect(pageAfter("", [paste, "..../..../..../.x.."]).notice).toContain("4 columns");
    expect(pageAfter("", [paste, "4453"]).notice).toBeUndefined();
  });

  test.each([
    ["https://connect4.gamesolver.org/?pos=4453", "?pos=4453"],
    ["connect4.gamesolver.org/en/?pos=4453", "?pos=4453"],
    ["localhost:4453/?size=5x4&cylinder=1&pos=33", "?size=5x4&cylinder=1&pos=33"],
    ["Look at this: https://example.org/?size=5x4&pos=33. Who wins?\nTell me", "?size=5x4&pos=33"],
    ["example.org/?size=5x4", "?size=5x4"],
    ["x../.o./...", "?game=tictactoe&pos=x../.o./...&to-move=first"],
  ])("of %s brings its own rules", (text, address) => {
    expect(addressOf(pageAfter("?size=8x7&popout=1", [paste, text]))).toBe(address);
  });
});

test("a link to a board that o began has yellow begin", () => {
  expect(addressOf(readAddress("?size=4x2&pos=..../oox."))).toBe("?size=4x2&first=yellow&pos=..../xxo.&to-move=second");
});

test("a link's switch is on, off or refused", () => {
  const isOn = (value) => readAddress(`?misere${value}`).line.rules.misere;
  expect(["", "=1", "=true", "=0", "=off", "=No"].map(isOn)).toEqual([true, true, true, false, false, false]);
  expect(readAddress("?misere=maybe").fault).toMatch(/misere must be/);
});

describe("however a position is loaded, on the page and through its link", () => {
  /** Each mark with the colour that it must get, and then an empty cell. Either side may begin. */
  const RESOLVED = [
    [["🔴", "red"], ["🟡", "yellow"], "⚪"],
    [["🔴", "red"], ["🔵", "blue"], "⚪"],
    [["B", "black"], ["W", "white"], "."],
    [["R", "red"], ["Y", "yellow"], "."],
    [["x", "red"], ["o", "yellow"], "."],
    [["1", "red"], ["2", "yellow"], "0"],
    [["1", "red"], ["-1", "yellow"], "0"],
  ];
  /** These need "Marks". */
  const MIXED = [
    [["⚫", "black"], ["🔴", "red"], "⚪"],
    [["🟡", "yellow"], ["🔵", "blue"], "⚪"],
    [["🟢", "yellow"], ["🔴", "red"], "⚪"],
    [["x", "yellow"], ["🔴", "red"], "."],
  ];
  /** These have no colours, so red begins. */
  const PLAIN = [
    [["0", "red"], ["1", "yellow"], "-1"],
    [["p", "red"], ["q", "yellow"], "."],
  ];

  const eitherWay = (legends) =>
    legends.flatMap(([one, other, empty]) => [
      [one, other, empty],
      [other, one, empty],
    ]);
  const markOf = ([[first], [second], empty], cell) => ({ x: first, o: second })[cell] ?? empty;
  const gridOf = ({ board }, legend) => board.map((row) => row.map((cell) => markOf(legend, cell)));
  const diagramOf = (position, legend) =>
    gridOf(position, legend)
      .map((row) => row.join(" "))
      .join("\n");
  const marksOf = (legend) => [..."xo."].map((cell) => markOf(legend, cell)).join();
  const moverOf = ({ toMove }, legend) => legend[Number(toMove === "second")];
  const colourWords = eitherWay(RESOLVED.slice(0, 3));

  /** Each way to load: the legends that it takes, and the text and settings for a position. */
  const WAYS = {
    "a diagram and Began": [eitherWay(RESOLVED), (at, legend) => [diagramOf(at, legend), { first: legend[0][0] }]],
    "a diagram and a caption": [
      colourWords,
      (at, legend) => [`${moverOf(at, legend)[0]} to move\n${diagramOf(at, legend)}`],
    ],
    "a diagram and To move": [colourWords, (at, legend) => [diagramOf(at, legend), { mover: moverOf(at, legend)[1] }]],
    "a diagram and Marks": [
      [...eitherWay([...RESOLVED, ...MIXED]), ...PLAIN],
      (at, legend) => [diagramOf(at, legend), { marks: marksOf(legend) }],
    ],
    "lists and Marks": [
      [...eitherWay([...RESOLVED, ...MIXED]), ...PLAIN],
      (at, legend) => [JSON.stringify(gridOf(at, legend)), { marks: marksOf(legend) }],
    ],
    "moves and Began": [
      eitherWay([RESOLVED[0], RESOLVED[2], RESOLVED[4]]),
      (at, legend) => [at.text, { first: legend[0][0] === "o" ? "o" : legend[0][1] }],
    ],
    "moves that name their sides": [
      colourWords,
      (at, legend) => [JSON.stringify(at.history.map((move, ply) => `${"ABCDEFG"[move - 1]}_${legend[ply % 2][1]}`))],
    ],
  };

  /** Too few moves to fill a column or make a line, and enough to show both sides. */
  const games = fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 2, maxLength: 6 });
  const pagesBefore = fc.constantFrom("", "?first=yellow", "?first=white&pos=44", "?second=blue");

  test.each(Object.entries(WAYS))("%s keeps its colours", (_way, [legends, write]) => {
    const keepsColours = (moves, legend, before) => {
      const position = Position.parse(moves.join(""));
      const page = pageAfter(before, [paste, ...write(position, legend)]);
      expect(page.pasteFault?.message).toBeUndefined();
      const link = addressOf(page);
      for (const { line } of [page, readAddress(link), pageAfter("?first=black", [paste, `example.org/${link}`])]) {
        expect([line.rules.sides, line.position.board]).toEqual([[legend[0][1], legend[1][1]], position.board]);
      }
    };
    const examples = legends.map((legend) => [[4, 4, 5], legend, ""]);
    fc.assert(fc.property(games, fc.constantFrom(...legends), pagesBefore, keepsColours), { ...seeded(20), examples });
  });

  test("plain moves have the sides that are selected, and moves of x and o their own", () => {
    const sidesAfter = (...pasted) => pageAfter("?first=yellow", [paste, ...pasted]).line.rules.sides;
    expect(sidesAfter("4453")).toEqual(["yellow", "red"]);
    expect(sidesAfter("4453", { first: "x" })).toEqual(["red", "yellow"]);
    expect(sidesAfter('["D_X", "D_O"]')).toEqual(["red", "yellow"]);
    expect(sidesAfter('["D_O", "D_X"]')).toEqual(["yellow", "red"]);
  });

  test.each(["?first=x&second=red", "?first=yellow&second=o", "?first=blue&second=blue"])(
    "%s has two colours",
    (link) => {
      const colours = coloursOf(readAddress(link).line.rules.sides);
      expect(colours["--first"]).not.toBe(colours["--second"]);
    },
  );
});

describe("To move", () => {
  const board = (row) => `${"⚪⚪⚪⚪⚪⚪⚪\n".repeat(5)}${row}`;
  const { rules } = readAddress("").line;

  test("offers the board's own names", () => {
    expect(moversIn(board("🔵🔴⚪⚪⚪⚪⚪"), rules, {})).toEqual(["blue", "red"]);
    expect(moversIn("..../..../..../pq..", rules, { marks: "p,q,." })).toEqual(["p", "q"]);
    expect(moversIn("", rules, {})).toEqual(["red", "yellow"]);
  });

  test.each(["Red", "Yellow"])("gives %s the move in PopOut, where the counts cannot tell", (name) => {
    const { line } = pageAfter("?popout=1", [paste, board("🟡🔴🟡⚪⚪⚪⚪"), { mover: name.toLowerCase() }]);
    expect([nameOf(line.rules, line.position.toMove), line.position.history]).toEqual([name, null]);
  });

  test("says whose turn it is when it cannot be followed, and does not ask for itself again", () => {
    const { pasteFault } = pageAfter("", [paste, board("🟡🔴🟡⚪⚪⚪⚪"), { mover: "yellow" }]);
    expect(inPageWords(pasteFault.message)).toBe(`here it can only be red's turn, but "To move" says yellow`);
  });
});

test("a set-up is pasted, and its link and a change of rules keep it", () => {
  const board = `${"......./".repeat(5)}..o.o..`;
  expect(pageAfter("", [paste, board]).pasteFault).toBeDefined();
  const link = addressOf(pageAfter("", [paste, board, { setup: true, mover: "o" }]));
  expect(link).toBe(`?pos=${board}&setup=1&to-move=second`);
  expect(pageAfter(link, [changeRules, { misere: true }]).line.position).toMatchObject({
    text: board,
    toMove: "second",
  });
});
