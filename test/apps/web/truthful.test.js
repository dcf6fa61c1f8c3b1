// What the page says is true of the visitor's own game, on a laptop and on a phone.
/** @module-tag long */

import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { CHROMIUM, launchChromium } from "../../support/browser.js";
import { json, scratchFiles } from "../../support/command.js";
import { expectValuesOf, explorer, isInView, press, queryOf, saved, textOf, until } from "../../support/explorer.js";

const file = scratchFiles();
const LAPTOP = { viewport: { width: 1280, height: 680 } };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const YELLOW = "rgb(255, 203, 43)";
const board = (...rows) => [...Array(6 - rows.length).fill("⚪".repeat(7)), ...rows].join("\n");

async function load(page, text) {
  await page.fill("textarea", text);
  await press(page, "Load");
}

describe.skipIf(!CHROMIUM)("the explorer", () => {
  const open = explorer(true);

  describe("on a laptop", { tags: "thorough" }, () => testsOn(LAPTOP));
  describe("on a phone", () => testsOn(PHONE));

  function testsOn(screen) {
    test("names and paints the colour that won, also from its link, and asks if it cannot tell", async () => {
      const page = await open("", screen);
      await load(page, board("🔴🔴🔴⚪⚪⚪⚪", "🟡🟡🟡🟡⚪⚪⚪"));
      await page.reload();
      expect(await textOf(page, "h1")).toEqual(["Yellow has won"]);
      expect(await page.$eval(".in-line .disc", (disc) => getComputedStyle(disc).fill)).toBe(YELLOW);

      await load(page, board("🟡🟡🟡⚪🔴🔴🔴"));
      await press(page, "Yellow began");
      await until(() => textOf(page, "h1")).toEqual(["Yellow wins in 1"]);
      await page.getByLabel("Who began").selectOption("red");
      await until(() => textOf(page, "h1")).toEqual(["Red wins in 1"]);
      expect(await page.$eval('[data-move="1"] .stone:not(.ghost) .disc', (disc) => getComputedStyle(disc).fill)).toBe(
        YELLOW,
      );
    });

    test("shows what a click in the tree brings, and every item of every list in full", async () => {
      const page = await open("?view=tree&game=tictactoe", screen);
      // A real click would first scroll to its target.
      await page.dispatchEvent('[data-path="b2,a1"] + .fold', "click");
      const isUnfoldedInFrame = (node) =>
        node.getBoundingClientRect().bottom < node.closest(".tree-frame").getBoundingClientRect().bottom;
      const child = page.locator('[data-path="b2,a1,b3"]');
      expect(await child.evaluate(isUnfoldedInFrame)).toBe(true);
      await page.evaluate(() => scrollTo(0, 330));
      await child.dispatchEvent("click");
      await until(() => isInView(page, '[data-path=""]')).toBe(true);

      const cutOff = (lists) =>
        lists.flatMap((list) => {
          const whole = list.cloneNode(true);
          whole.style = "position: fixed; width: auto";
          list.after(whole);
          const isCut = whole.offsetWidth > list.offsetWidth + 1;
          whole.remove();
          return isCut ? list.labels[0].textContent : [];
        });
      await page.goto(`${page.url().split("?")[0]}?view=benchmark`);
      for (const name of ["Benchmark", "Play", "Analyse"]) {
        await page.click(`nav :text("${name}")`);
        if (name === "Analyse") await page.click("summary");
        expect(await page.$$eval("select", cutOff)).toEqual([]);
      }
    });

    test("keeps Undo within reach during a search, and takes 17 for no move", async () => {
      const page = await open("?size=16x6&pos=8", screen);
      await page.getByRole("button", { name: "Stop" }).waitFor();
      await page.keyboard.type("17");
      expect([queryOf(page).pos, await textOf(page, ".notice")]).toEqual(["8", ["This board has no move 17."]]);
      const isOnTop = (button) => {
        button.scrollIntoView({ block: "end" });
        const { x, y, width, height } = button.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === button;
      };
      expect(await page.getByRole("button", { name: "Undo" }).evaluate(isOnTop)).toBe(true);
    });

    test("keeps the result of Score Four in view, and follows its layout with the arrow keys", async () => {
      const page = await open("?view=play&size=4x4x4&pos=13,1,14,1,15,2", screen);
      await page.locator('[data-move="4"]').focus();
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowDown");
      const [from, to] = [page.locator('[data-move="5"]'), page.locator(":focus")];
      expect((await to.boundingBox()).x).toBeCloseTo((await from.boundingBox()).x, 0);
      await page.click('[data-move="16"]');
      expect([await textOf(page, "h1"), await isInView(page, "h1")]).toEqual([["You win!"], true]);
      expect(await page.locator(".value-chart").textContent()).not.toMatch(/wins/);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(screen.viewport.width);
      await page.getByLabel("Game", { exact: true }).selectOption({ label: "Qubic (3D)" });
      for (const side of ["Columns", "Rows", "Slices"]) await page.getByLabel(side, { exact: true }).selectOption("3");
      expect((await textOf(page, ".notice")).join()).toMatch(/No line of 4 fits/);
    });

    test("explains the tree's switches, keeps what is unfolded, and saves it as drawn", async () => {
      const page = await open("?view=tree&game=tictactoe&depth=1&alpha-beta=1", screen);
      expect((await textOf(page, ".note")).join()).toMatch(/too many boards.*skips nothing until/s);
      await page.locator(".fold").nth(1).click();
      await page.getByLabel("Misère").check();
      await until(() => page.locator(".node:not(.unknown)").count()).toBe(18);
      expect(await saved(page, "Save as SVG")).toMatch(/^<svg[^>]* viewBox="0 0 \d+ \d+".*stroke-dasharray="4 3"/s);
      await page.locator(".node").nth(1).dblclick();
      expect(queryOf(page).pos).toBe("a1");
      await page.getByLabel("Merge mirror images").check();
      await page.getByLabel("Plies unfolded").selectOption("3");
      await until(() => page.locator("li li li li .node").count()).toBeGreaterThan(0);
    });
  }

  test("gives values while the book and the weights are stalled, and takes the book when it comes", async () => {
    const held = [];
    const stall = (blank) => blank.route(/\/(?:weights|book-(?!top))[^/]*\.js$/, (route) => held.push(route));
    const page = await open("?pos=226744515337", LAPTOP, stall);
    await expectValuesOf(page, "226744515337");
    await load(page, "1177");
    await page.getByRole("button", { name: "Stop" }).waitFor();
    for (const route of held) await route.continue();
    await expectValuesOf(page, "1177");
  });

  test("says that arbre wins only a game in which it has moved", async () => {
    const page = await open("?view=play&game=tictactoe&level=perfect&side=second&pos=a1,b1,a2,b2,a3");
    expect(await textOf(page, "h1")).toEqual(["X has won"]);
    await press(page, "Undo");
    await page.click('[data-move="c2"]');
    await until(() => textOf(page, "h1")).toEqual(["arbre wins"]);
  });

  test("plays PopOut by the rule that its hints assume, and marks the last pop", async () => {
    const page = await open("?view=play&size=3x3&line=3&popout=1&pos=1,2,p1,p2,1,2,p1,p2");
    expect(await textOf(page, "h1")).toEqual(["Your move"]);
    expect((await textOf(page, ".note")).join()).toMatch(/occurred 3 times/);
    expect(await textOf(page, ".popped .number")).toEqual(["2"]);
  });

  test("shows a review where it is asked for on a phone, and keeps it and the level after Back", async () => {
    const page = await open("?view=play&size=5x4&pos=332211", PHONE);
    await press(page, "Review so far");
    await until(() => isInView(page, ".value-chart")).toBe(true);
    await until(() => page.locator(".value-chart rect").count()).toBe(6);
    const mistakes = await textOf(page, ".mistakes li");
    await page.locator(".mistakes button").first().click();
    await page.goBack();
    await page.waitForSelector(".value-chart");
    expect(await textOf(page, ".mistakes li")).toEqual(mistakes);

    await press(page, "New game");
    await page.getByLabel("Level").selectOption("hard");
    await page.goBack();
    await until(() => queryOf(page)).toMatchObject({ pos: "332211", level: "hard" });
  });

  test("keeps a review's work over a pause", async () => {
    const page = await open("?view=play&size=9x7&pos=5464748");
    await until(() => page.locator(".value-chart rect").count()).toBeGreaterThan(1);
    await press(page, "Stop");
    const bars = await page.locator(".value-chart rect").count();
    await press(page, "Go on");
    await page.waitForTimeout(500);
    expect(await page.locator(".value-chart rect").count()).toBeGreaterThanOrEqual(bars);
  });

  test("sets splits side by side, with the speed-ups of its CSV, and keeps another workload's results", async () => {
    const page = await open("?view=benchmark&size=4x4");
    await page.getByLabel("Repeats").selectOption("1");
    await press(page, "Run");
    await page.waitForSelector(".chart img");
    expect(await textOf(page, "thead th")).toEqual(["Threads", "Nodes", "Nodes/s", "Speed-up"]);

    await page.getByLabel("Positions").selectOption("empty");
    await page.getByLabel("Repeats").selectOption("3");
    for (const label of ["Adaptive", "Lazy SMP"]) {
      await page.getByLabel("Split").selectOption({ label });
      await press(page, "Run");
      await page.locator(".card:has-text('Time to solve') th", { hasText: label }).waitFor();
    }
    expect(await textOf(page, "h2")).toEqual(["Time to solve", "Throughput", "Splits", "Rules"]);
    const { data } = Papa.parse(await saved(page, "Save as CSV"), { header: true, skipEmptyLines: true });
    expect([...new Set(data.map(({ split }) => split))]).toEqual(["adaptive", "lazy"]);
    expect(await textOf(page, ".card:has-text('Time to solve') td:last-child")).toEqual(
      data.map(({ speedup }) => `${Number(speedup).toFixed(2)}×`),
    );
    expect(await saved(page, "Save the chart")).toMatch(/adaptive split.*lazy split/s);
  });

  test("goes on with a benchmark through other views and rules, whose searches wait for it", async () => {
    const page = await open("?view=benchmark&size=9x7");
    await page.getByLabel("Positions").selectOption("empty");
    await press(page, "Run");
    await page.getByLabel("Game").selectOption({ label: "Tic-tac-toe" });
    for (const name of ["Tree", "Benchmark"]) await page.getByRole("link", { name, exact: true }).click();
    expect(await textOf(page, "h1, .card:has(.threads) .note")).toEqual([
      "Measuring",
      expect.stringMatching(/9 columns/),
    ]);
    await page.getByRole("link", { name: "Analyse" }).click();
    await until(() => textOf(page, ".notice")).toEqual([expect.stringMatching(/still running/)]);
    await page.waitForTimeout(500);
    expect(await textOf(page, "h1")).toEqual(["Solving…"]);
    await press(page, "Stop the benchmark");
    await until(() => textOf(page, "h1, .notice")).toEqual(["Draw"]);
  });

  test("opened as a file, says to serve it", async () => {
    await json("web --output", file("site"));
    const browser = await launchChromium();
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file("site/index.html")).href);
    expect(await page.innerText("body").finally(() => browser.close())).toMatch(/Serve its folder/);
  });
});
