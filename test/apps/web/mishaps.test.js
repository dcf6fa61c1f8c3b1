// What the page does when the visitor, the network or the browser does the unexpected.

import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../support/browser.js";
import { expectValuesOf, explorer, isInView, press, queryOf, saved, textOf, until } from "../../support/explorer.js";

const UPRIGHT = { viewport: { width: 360, height: 740 } };
const SIDEWAYS = { viewport: { width: 740, height: 360 } };

describe.skipIf(!CHROMIUM)("the explorer", { tags: "long" }, () => {
  const open = explorer(true);

  test("reads a set-up once its switch is on", async () => {
    const page = await open("?size=5x4");
    await page.fill("textarea", "...../...../...../.xx..");
    await page.click("summary");
    await page.getByLabel("A set-up").check();
    await page.getByLabel("To move").selectOption("o");
    await press(page, "Load");
    await expectValuesOf(page, "--size 5x4 --setup --to-move second ...../...../...../.xx..");
  });

  test("shows how a paste was read, on a phone, for as long as that matters", async () => {
    const page = await open("?size=4x4", UPRIGHT);
    await page.click("summary");
    await page.getByLabel("Columns count from 0").check();
    await page.click("summary");
    expect(await textOf(page, "summary")).toEqual([expect.stringContaining("columns from 0")]);
    await page.fill("textarea", "9");
    await press(page, "Load");
    expect(await textOf(page, ".fault")).toHaveLength(1);
    await page.click('[data-move="1"]');
    expect(await textOf(page, ".fault")).toEqual([]);

    await page.fill("textarea", `${"⚪⚪⚪⚪\n".repeat(3)}⚪🟡🟡🔴`);
    await press(page, "Load");
    expect([await isInView(page, ".notice"), await isInView(page, ".board")]).toEqual([true, true]);
    await page.keyboard.press("1");
    await page.reload();
    expect(await textOf(page, ".verdict p")).toEqual([expect.stringContaining("Yellow to move")]);
    await page.setViewportSize(SIDEWAYS.viewport);
    await page.goto(page.url().split("?")[0]);
    expect(await isInView(page, ".board")).toBe(true);
  });

  test("gives keys to the board, but not those typed in a list", async () => {
    const page = await open("?size=6x4&pos=332211");
    await until(() => page.locator(".card:has-text('Best line') li").count()).toBeGreaterThan(0);
    await page.keyboard.press("5");
    await page.getByLabel("Line", { exact: true }).focus();
    await page.keyboard.press("4");
    expect(queryOf(page)).toEqual({ size: "6x4", pos: "3322115" });
    expect(await page.locator('.moves button:not([tabindex="-1"])').count()).toBeLessThanOrEqual(2);
  });

  test("keeps a link's fault, a game's redo and a hint's silence", async () => {
    const page = await open("?view=play&size=5x4&side=second&level=best");
    await until(() => textOf(page, "h1")).toEqual(["Your move"]);
    expect(await textOf(page, ".fault")).toHaveLength(1);
    await press(page, "Hint");
    await page.click(".column:has-text('hint')");
    await until(() => queryOf(page).pos.length).toBe(3);
    const { pos } = queryOf(page);
    await press(page, "Undo");
    expect(await textOf(page, ".verdict p")).toEqual([expect.stringContaining("Yellow to move")]);
    await page.reload();
    await press(page, "Redo");
    expect(await textOf(page, ".moves button")).toEqual([...pos]);
    expect(await textOf(page, ".moves [aria-current]")).toEqual([pos[2]]);
  });

  test.each(["worker", "choose-move"])("offers Retry when %s fails to download", async (name) => {
    const page = await open("?view=play&level=perfect&pos=22674451533", {}, (blank) =>
      blank.route(`**/${name}-*.js`, (route) => route.abort()),
    );
    await until(() => textOf(page, ".fault")).toEqual([expect.stringMatching(/^The search could not run/)]);
    expect(await textOf(page, "h1")).toEqual(["arbre cannot move"]);
    await page.unrouteAll();
    await press(page, "Retry");
    await until(() => queryOf(page).pos.length).toBe(12);
  });

  test("stops looking for a hint that fails to download", async () => {
    const page = await open("?view=play", {}, (blank) => blank.route("**/choose-move-*.js", (route) => route.abort()));
    await press(page, "Hint");
    await page.waitForSelector(".fault");
    expect(await textOf(page, ".verdict [role=status]")).toEqual(["Red to move"]);
  });

  test("holds a tree's node still, fits the tree, saves it and keeps its settings", async () => {
    const page = await open("?view=tree&game=tictactoe");
    await page.getByLabel("Plies unfolded").selectOption("1");
    await page.getByLabel("Merge mirror images").check();
    await page.reload();
    await until(() => textOf(page, ".caption")).toEqual(Array(4).fill("Draw"));
    const node = page.locator(".node").nth(1);
    const { x } = await node.boundingBox();
    for (const count of [9, 4, 9]) {
      await page.locator(".fold").nth(1).click();
      await until(() => page.locator(".node:not(.unknown)").count()).toBe(count);
      await until(async () => Math.abs((await node.boundingBox()).x - x)).toBeLessThan(3);
    }
    await page.setViewportSize(UPRIGHT.viewport);
    await page.getByLabel("Fit").check();
    await page.evaluate(() => scrollTo(0, 0));
    await until(() => isInView(page, ".tree")).toBe(true);
    const captionsIn = (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")]
        .map(({ textContent }) => textContent)
        .filter((text) => /Draw|wins/.test(text));
    expect(await page.evaluate(captionsIn, await saved(page, "Save as SVG"))).toEqual(await textOf(page, ".caption"));
  });

  test("measures without crypto.subtle, and keeps the results", async () => {
    const page = await open("?view=benchmark&size=5x4", {}, (blank) =>
      blank.addInitScript("delete Crypto.prototype.subtle"),
    );
    await page.getByLabel("Positions").selectOption("empty");
    await page.getByLabel("Repeats").selectOption("1");
    await press(page, "Run");
    await page.waitForSelector(".chart img");
    for (const name of ["Analyse", "Benchmark"]) await page.getByRole("link", { name, exact: true }).click();
    expect(Papa.parse(await saved(page, "Save as CSV"), { header: true }).data[0]).toMatchObject({
      game: expect.stringContaining("5 columns"),
      suite: "empty",
      tableBytes: String(64 * 2 ** 20),
      contended: "",
      cpuSeconds: "",
    });
  });

  test("solves with no SharedArrayBuffer or URL.canParse, and catches up with a history that refuses", async () => {
    const page = await open("", {}, (blank) => blank.addInitScript("delete SharedArrayBuffer; delete URL.canParse"));
    await page.evaluate(() => {
      history.pushState = () => {
        throw new DOMException("too many calls", "SecurityError");
      };
    });
    await page.fill("textarea", "https://connect4.gamesolver.org/?pos=226744515337");
    await press(page, "Load");
    await expectValuesOf(page, "226744515337");
    await page.evaluate("delete history.pushState");
    await until(() => queryOf(page)).toEqual({ pos: "226744515337" });
  });
});
