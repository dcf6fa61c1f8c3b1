/** @module-tag long */

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../support/browser.js";
import { ROOT, scratchFiles } from "../../support/command.js";
import {
  expectAccessible,
  expectValuesOf,
  explorer,
  press,
  queryOf,
  saved,
  textOf,
  until,
} from "../../support/explorer.js";
import { takeAway } from "../../support/modules.js";

const PHONE = { viewport: { width: 360, height: 740 } };

const GAMES = readdirSync(`${ROOT}/examples`).filter(
  (name) => /\.[jt]s$/.test(name) && readFileSync(`${ROOT}/examples/${name}`, "utf8").includes("export default"),
);

describe.skipIf(!CHROMIUM).each([
  ["--game ./examples/hex.js --size 3x3", true, "b2", "o../.x./..."],
  ["--game ./examples/othello.js", false, "b1", ".x../.xx./.xo./..../otomove"],
  ["--game ./examples/connect-four.ts --size 4x4 --param blocked=a1", true, "2", "2,3,3"],
])("the explorer of %s", (game, isIsolated, move, board) => {
  const open = explorer(isIsolated, game);

  test("analyses a double-clicked move, its link and a pasted board, and plays a whole game, on a phone", async () => {
    const page = await open("", PHONE);
    await page.dblclick(`[data-move="${move}"]`);
    const link = page.url();
    await press(page, "Clear");
    await page.fill("#position", link);
    await press(page, "Load");
    expect(queryOf(page)).toEqual({ pos: move });
    await expectValuesOf(page, `${game} ${move}`);
    await expectAccessible(page);
    await page.fill("#position", board);
    await press(page, "Load");
    await page.reload();
    await expectValuesOf(page, `${game} ${board}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await page.getByRole("link", { name: "Play" }).click();
    await until(async () => {
      await page.evaluate(() => document.querySelector('[data-move][aria-disabled="false"]')?.click());
      return textOf(page, "h1");
    }).toEqual([expect.stringMatching(/win|draw/)]);
  });
});

describe.skipIf(!CHROMIUM)("a module's page", () => {
  const markup = "<img/src=x>&#";
  const source = takeAway(`name: "${markup}", draw: () => "${markup}", formatMove: (count) => "${markup}" + count`);
  const open = explorer(true, `--game ${scratchFiles()("markup.mjs", source.replace(/^import.*/, ""))}`);

  test.each(GAMES)("opens for %s with moves to play, and no alert", async (name) => {
    const page = await open.withFlags(`--game ./examples/${name}`);
    await page.waitForSelector("[data-move]");
    expect(await textOf(page, "[role=alert]")).toEqual([]);
  });

  test("keeps its text as text, on the page, in its address and in a saved tree", async () => {
    const page = await open();
    await page.locator("[data-move]").first().click();
    await page.reload();
    await until(() => textOf(page, "pre, .moves button")).toEqual([markup, `${markup}1`]);
    await page.getByRole("link", { name: "Tree" }).click();
    const picture = await saved(page, "Save as SVG");
    expect([picture.includes("&lt;img"), picture.includes("<img"), await page.locator("img").count()]).toEqual([
      true,
      false,
      0,
    ]);
  });
});
