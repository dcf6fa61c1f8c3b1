/** @module-tag long */

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../support/browser.js";
import { json } from "../../support/command.js";
import {
  expectAccessible,
  expectValuesOf,
  explorer,
  press,
  queryOf,
  textOf,
  until,
  valuesByCommand,
  valuesOn,
} from "../../support/explorer.js";

const MIDGAME = "226744515337";

function viewsOf(isIsolated) {
  const open = explorer(isIsolated);

  test("Analyse follows clicks, keys, undo, Back and a reload", async () => {
    const page = await open(`?pos=${MIDGAME.slice(0, -2)}`);
    await page.click('[data-move="3"]');
    await page.keyboard.press("7");
    await expectValuesOf(page, MIDGAME);
    expect(await textOf(page, "h1")).toEqual(["Red wins in 17"]);
    await until(() => page.locator(".card:has-text('Best line') li").count()).toBe(17);
    await expectAccessible(page);

    await press(page, "Undo");
    expect(queryOf(page)).toEqual({ pos: MIDGAME.slice(0, -1) });
    await page.goBack();
    await page.goBack();
    await press(page, "Redo");
    await page.reload();
    await expectValuesOf(page, MIDGAME);
  });

  test("fast clicks are all played, and no value is ever another position's", async () => {
    const page = await open("?size=6x4");
    const seen = await page.evaluate(async () => {
      const shown = [];
      new MutationObserver(() => {
        const labels = [...document.querySelectorAll("[data-move]")].map((button) =>
          button.querySelector(".value")?.textContent.trim(),
        );
        shown.push([document.querySelector(".card .moves").textContent, labels]);
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      for (const [index, move] of [..."33333421"].entries()) {
        document.querySelector(`[data-move="${move}"]`).click();
        if (index % 2 === 1) await new Promise((resolve) => setTimeout(resolve, 40 * index));
      }
      return shown;
    });
    await expectValuesOf(page, "--size 6x4 3333421");
    for (const position of new Set(seen.map(([text]) => text))) {
      const truth = await valuesByCommand(`--size 6x4 ${position || "start"}`);
      for (const [, labels] of seen.filter(([text]) => text === position)) {
        for (const [column, label] of labels.entries())
          if (/^(?:wins|draws|loses)/.test(label)) expect(`${truth[column + 1]} `).toContain(`${label} `);
      }
    }
  });

  test("a long search shows guesses, stops, and gives way to another variant", async () => {
    const page = await open("?size=9x7&pos=55");
    await until(async () => Object.values(await valuesOn(page)).filter((text) => text.startsWith("guess")).length).toBe(
      9,
    );
    await press(page, "Stop");
    await press(page, "Go on");
    await page.getByLabel("Columns", { exact: true }).selectOption("5");
    await page.getByLabel("Rows").selectOption("4");
    await page.getByLabel("Misère").check();
    await expectValuesOf(page, "--size 5x4 --misere");
    expect(queryOf(page)).toEqual({ size: "5x4", misere: "1" });
  });

  test("Play answers, hints, takes back and reviews", async () => {
    const page = await open("?view=play&game=tictactoe&level=perfect&side=second");
    await until(() => textOf(page, "h1")).toEqual(["Your move"]);
    const opening = queryOf(page).pos;
    await press(page, "Hint");
    await page.click(".cell:has-text('hint')");
    const hinted = queryOf(page).pos.split(",")[1];
    expect((await valuesByCommand(`--game tictactoe ${opening}`))[hinted]).toBe("draws *");
    await until(() => queryOf(page).pos.split(",").length).toBe(3);
    await page.goBack();
    expect(queryOf(page).pos).toBe(opening);

    while (!(await page.locator(".value-chart").count())) {
      await page.locator('.cell[aria-disabled="false"]').first().click();
      await until(async () => (await textOf(page, "h1"))[0]).not.toMatch(/thinking/);
    }
    await until(() => page.locator(".search-status").count()).toBe(0);
    await expectAccessible(page);
  });

  test("a review marks the moves that the command marks", async () => {
    const page = await open("?view=play&size=6x4&pos=3322114");
    const { review } = await json("analyze --review --size 6x4 3322114");
    const marked = review.filter(({ gaveAway }) => gaveAway).map(({ ply, gaveAway }) => `${ply} ${gaveAway}`);
    expect(marked.length).toBeGreaterThan(0);
    await until(async () =>
      (await textOf(page, ".mistakes li")).map((text) => /(\d+) .* a (win|draw)/.exec(text).slice(1).join(" ")),
    ).toEqual(marked);
  });

  test("Tree draws the command's tree, and a click goes there", async () => {
    const page = await open("?view=tree&game=tictactoe");
    await page.getByLabel("Merge mirror images").check();
    const { nodes } = await json("tree --game tictactoe --symmetry");
    const words = ({ winner, plies }) =>
      winner === "draw" ? "Draw" : `${winner === "first" ? "X" : "O"} wins in ${plies}`;
    const wanted = nodes.map((node) => `${node.position.replace("start", "")} ${node.turn} ${words(node)}`);
    const drawn = () =>
      page.$$eval(".node", (all) =>
        all.map((node) => `${node.dataset.path} ${node.textContent.replace(/ +/g, " ")}`).sort(),
      );
    await until(drawn).toEqual(wanted.sort());
    await expectAccessible(page);
    await press(page, "Moves after b2, a2");
    await page.click('[data-path="b2,a2,a1"]');
    expect(queryOf(page).pos).toBe("b2,a2,a1");
  });

  test("Tree marks what alpha-beta skips, as the command does", async () => {
    const page = await open("?view=tree&game=tictactoe");
    await page.getByLabel("Show what alpha-beta skips").check();
    const { nodes } = await json("tree --game tictactoe --alpha-beta");
    const pruned = nodes.flatMap(({ moves }) =>
      moves.filter((move) => move.pruned).map(({ to }) => nodes[to].position),
    );
    await until(() => page.$$eval(".node.pruned", (all) => all.map((node) => node.dataset.path))).toEqual(pruned);
    expect([pruned.length > 0, queryOf(page)["alpha-beta"]]).toEqual([true, "1"]);
  });

  test("Benchmark shows each thread, the chart and CSV", async () => {
    const page = await open("?view=benchmark");
    await page.getByLabel("Repeats").selectOption("1");
    await press(page, "Run");
    await until(() => textOf(page, ".threads li")).toContainEqual(expect.stringMatching(/Thread 1\s+[1-9].* nodes\/s/));
    await page.waitForSelector(".chart img", { timeout: 120_000 });
    await expectAccessible(page);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save as CSV").click()]);
    const [header, ...rows] = readFileSync(await download.path(), "utf8")
      .trim()
      .split("\n");
    const cores = isIsolated ? await page.evaluate(() => navigator.hardwareConcurrency) : 1;
    expect(header).toMatch(/^threads,.*nodesPerSecond/);
    expect([rows[0], rows.at(-1)].map((row) => Number.parseInt(row, 10))).toEqual([1, cores]);
  });

  test("a bad link and a bad paste stay text, and lose nothing", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const page = await open(`?${new URLSearchParams({ size: "5x4", pos: "3", view: markup })}`);
    expect(await textOf(page, ".fault")).toEqual([expect.stringContaining(markup)]);
    await page.fill("textarea", "33333");
    await press(page, "Load");
    expect(await textOf(page, "#position-fault")).toEqual([expect.stringMatching(/Move 5.*full/)]);
    expect(await page.inputValue("textarea")).toBe("33333");
    await expectValuesOf(page, "--size 5x4 3");

    await page.fill("textarea", "O to move\n. . . .\n. . . .\n. o . .\n. x x .");
    await page.keyboard.press("Enter");
    await page.click('[data-move="1"]');
    await page.reload();
    await expectValuesOf(page, "..../..../.o../oxx.");

    for (const [pasted, query] of [
      ["http://127.0.0.1:1/site/?size=5x4&misere=1&pos=33", { size: "5x4", misere: "1", pos: "33" }],
      ["x../.o./...", { game: "tictactoe", pos: "x../.o./...", "to-move": "first" }],
    ]) {
      await page.fill("textarea", pasted);
      await press(page, "Load");
      expect(queryOf(page)).toEqual(query);
    }

    for (const query of ["game=./evil.js", "size=99x1", "pos=8", "line=x", "popout=1&misere=1", "pos=%ff"]) {
      await page.goto(`${page.url().split("?")[0]}?${query}`);
      expect(await textOf(page, ".fault")).toEqual([expect.stringMatching(/^This link could not be followed/)]);
    }
  });
}

describe.skipIf(!CHROMIUM)("from arbre web, with threads", () => viewsOf(true));
describe.skipIf(!CHROMIUM)("from a plain host, on one thread", { tags: "thorough" }, () => viewsOf(false));
