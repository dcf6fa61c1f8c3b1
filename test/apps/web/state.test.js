// The page's state, without a browser.

import { afterAll, describe, expect, test, vi } from "vitest";
import { inPageWords } from "../../../src/apps/web/parts/names.ts";
import { addressOf, readAddress } from "../../../src/apps/web/state/address.ts";
import {
  begin,
  changeRules,
  changeSide,
  redo,
  turnTo,
  undo,
  withOtherBeginner,
} from "../../../src/apps/web/state/changes.ts";
import { paste } from "../../../src/apps/web/state/paste.ts";

vi.mock("../../../src/browser.ts", () => import("../../../dist/src/index.js"));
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

  test.each(["4450", "xxx..../.......", "ab\ncd\nef", "Bot: ....\n....\n....\nx...", "44\n55\n66 77"])(
    "of %j is refused in the page's own words",
    (text) => expect(inPageWords(pageAfter("", [paste, text]).pasteFault.message)).not.toMatch(/--|batch/),
  );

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
