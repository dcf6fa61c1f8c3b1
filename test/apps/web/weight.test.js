// What the page costs a visitor: bytes, memory and attention.
/** @module-tag long */

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../support/browser.js";
import { expectAccessible, expectValuesOf, explorer, PATIENTLY, press } from "../../support/explorer.js";

const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

/** The megabytes that the page's process holds, once garbage is collected. Linux alone tells this. */
async function residentMegabytes(page) {
  await (await page.context().newCDPSession(page)).send("HeapProfiler.collectGarbage");
  const { processInfo } = await (await page.context().browser().newBrowserCDPSession()).send(
    "SystemInfo.getProcessInfo",
  );
  const kilobytesOf = ({ id }) => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]);
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(kilobytesOf)) / 1024;
}

describe.skipIf(!CHROMIUM)("the explorer", () => {
  const open = explorer(true);

  test("shows the empty board's values from under 200 KB, with no thread started, and fetches the deep book later", async () => {
    const requests = [];
    const page = await open("", PHONE, (blank) => blank.on("request", (request) => requests.push(request)));
    await expectValuesOf(page, "start");
    await page.waitForLoadState("networkidle");
    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    expect(sizes.reduce((total, { responseBodySize }) => total + responseBodySize, 0)).toBeLessThan(200_000);
    expect(page.workers()).toEqual([]);
    await expectAccessible(page);

    const deepParts = () => requests.filter((request) => /book-(?!top)/.test(request.url())).length;
    expect(deepParts()).toBe(0);
    for (const move of "44534366") await page.keyboard.press(move);
    await expectValuesOf(page, "44534366");
    await page.waitForLoadState("networkidle");
    await page.keyboard.press("z");
    await expect.poll(() => page.getByText("from the book").count(), PATIENTLY).toBe(1);
    expect(deepParts()).toBe(1);
  });

  test.each([
    ["?size=5x4&line=3&popout=1&pos=1,2,p1", "--size 5x4 --line 3 --popout 1,2,p1"],
    ["?size=5x4&cylinder=1&pos=15", "--size 5x4 --cylinder 15"],
    ["?game=tictactoe&pos=b2,a2", "--game tictactoe b2,a2"],
    ["?size=3x3x3&line=3&pos=15", "--size 3x3x3 --line 3 15"],
    ["?game=mnk&size=3x3x3&pos=a1,e2", "--game mnk --size 3x3x3 a1,e2"],
  ])("fits %s on a phone, in the dark", { tags: "thorough" }, async (query, subject) => {
    const page = await open(query, PHONE);
    await expectValuesOf(page, subject);
    for (const view of ["Play", "Tree", "Benchmark", "Analyse"]) {
      await page.getByRole("link", { name: view }).click();
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });

  test("is played from the keyboard alone", async () => {
    const page = await open("?size=12x3&line=3");
    await page.locator('[data-move="1"]').focus();
    for (const key of ["ArrowRight", "Enter", "1", "1", "p", "4", "1", "z", "z", "y"]) await page.keyboard.press(key);
    expect(new URL(page.url()).searchParams.get("pos")).toBe("2,11");
  });

  test("plays a solid board by touch, mouse and keys, and draws the line through its pegs", async () => {
    const page = await open("", { hasTouch: true });
    await page.getByLabel("Game").selectOption({ label: "Score Four (3D)" });
    await page.locator('[data-place="1"]').last().tap();
    await page.click('[data-move="2"]');
    for (const key of [...Array(4).fill("ArrowRight"), "Enter", "3", "1", "1", "5", "1", "6"])
      await page.keyboard.press(key);
    expect(new URL(page.url()).search).toBe("?size=4x4x4&pos=1,2,6,3,11,5,16");
    const counts = [".solid-picture .line", ".slice .in-line"].map((marks) => page.locator(marks).count());
    expect(await Promise.all(counts)).toEqual([1, 4]);
  });

  test.skipIf(process.platform !== "linux")(
    "keeps its memory level over 200 moves and 20 changes of variant",
    { tags: "thorough" },
    async () => {
      const page = await open("?pos=4");
      const readings = [];
      for (let change = 1; change <= 20; change++) {
        await page.getByLabel("Cylinder").click();
        for (const move of "4353224667") await page.keyboard.press(move, { delay: 30 });
        await expect.poll(() => page.locator(".value.best").count(), PATIENTLY).toBeGreaterThan(0);
        await press(page, "Clear");
        if (change % 5 === 0) readings.push(await residentMegabytes(page));
      }
      // One table that was never freed would add 64 MB a change.
      expect(readings.at(-1) - readings[0], String(readings)).toBeLessThan(100);
    },
  );
});
