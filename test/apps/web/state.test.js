// The page's state, without a browser.

import { afterAll, describe, expect, test, vi } from "vitest";
import { addressOf, readAddress } from "../../../src/apps/web/state/address.ts";
import { begin, changeRules, changeSide, redo, turnTo, undo } from "../../../src/apps/web/state/changes.ts";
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

  test("the third occurrence of a position is a draw", () => {
    const resultAfter = (moves) => readAddress(`?popout=1&pos=${moves}`).line.result;
    expect(["1,2,p1,p2", "1,2,p1,p2,1,2,p1", "1,2,p1,p2,1,2,p1,p2"].map(resultAfter)).toEqual([null, null, "draw"]);
  });
});

describe("a paste", () => {
  test("tells of swapped colours", () => {
    const page = pageAfter("", [paste, YELLOW_BEGAN]);
    expect(page.swappedBoard).toBe(page.line.position.text);
    expect(pageAfter("", [paste, YELLOW_BEGAN], [paste, page.swappedBoard]).swappedBoard).toBeUndefined();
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
    ["example.org/?size=5x4", "?size=5x4"],
    ["x../.o./...", "?game=tictactoe&pos=x../.o./...&to-move=first"],
  ])("of %s brings its own rules", (text, address) => {
    expect(addressOf(pageAfter("?size=8x7&popout=1", [paste, text]))).toBe(address);
  });
});

test("a link tells of swapped colours too", () => {
  expect(readAddress("?size=4x2&pos=..../oox.").swappedBoard).toBe("..../xxo.");
});

test("a link's switch is on, off or refused", () => {
  const isOn = (value) => readAddress(`?misere${value}`).line.rules.misere;
  expect(["", "=1", "=true", "=0", "=off", "=No"].map(isOn)).toEqual([true, true, true, false, false, false]);
  expect(readAddress("?misere=maybe").fault).toMatch(/misere must be/);
});
