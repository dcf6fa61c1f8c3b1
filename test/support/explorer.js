// Drives the explorer in Chromium, as a visitor would.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import axe from "axe-core";
import sirv from "sirv";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { CHROMIUM, launchChromium } from "./browser.js";
import { json, kill, scratchFiles, start, untilItSays } from "./command.js";

if (!CHROMIUM && process.env.REQUIRE_BROWSER) throw new Error("there is no Chromium for the browser tests");
if (!CHROMIUM) console.warn("The browser tests were skipped: install Chromium, or set CHROMIUM to its path.");

export const PATIENTLY = { timeout: 60_000, interval: 25 };

/** `arbre web` itself, which isolates the page. */
async function ownServer(flags) {
  const server = start(`web --port 0 ${flags}`);
  await untilItSays(server, "stdout", "\n");
  return { url: server.output.stdout.trim(), stop: () => kill(server) };
}

/** The static files, in a folder of a host that sends no special headers. */
async function plainHost(file, flags) {
  await json(`web ${flags} --output`, file("host/some folder/games"));
  const server = createServer(sirv(file("host"))).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}/some%20folder/games/`, stop: () => server.close() };
}

/** Gives a function that opens the page. A test fails if the page throws, or asks anything of another site. */
export function explorer(isIsolated, flags = "") {
  const file = scratchFiles();
  const faults = [];
  let [browser, site] = [];
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchChromium(), isIsolated ? ownServer(flags) : plainHost(file, flags)]);
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.stop()]));

  const visit = async ({ url }, query = "", options = {}, beforeLoading = () => {}) => {
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "request",
      (request) => /^(?:blob|data):/.test(request.url()) || request.url().startsWith(url) || faults.push(request.url()),
    );
    await beforeLoading(page);
    await page.goto(url + query);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(isIsolated);
    return page;
  };
  const open = (...parts) => visit(site, ...parts);
  /** Opens the page of other flags, in the same browser. */
  open.withFlags = async (others) => {
    const server = await ownServer(others);
    onTestFinished(server.stop);
    return visit(server);
  };
  return open;
}

/** Each legal move's value as the board shows it. */
export function valuesOn(page) {
  return page.$$eval("[data-move]:has(.value)", (buttons) =>
    Object.fromEntries(
      buttons.map((button) => {
        const label = button.querySelector(".value");
        return [button.dataset.move, `${label.textContent.trim()}${label.matches(".best") ? " *" : ""}`];
      }),
    ),
  );
}

export async function valuesByCommand(subject) {
  const words = ({ outcome, plies }) =>
    `${{ win: "wins", draw: "draws", loss: "loses" }[outcome]}${plies ? ` in ${plies}` : ""}`;
  const { moves } = await json(`analyze ${subject}`);
  return Object.fromEntries(moves.map((value) => [value.move, `${words(value)}${value.best ? " *" : ""}`]));
}

export async function expectValuesOf(page, subject) {
  const wanted = await valuesByCommand(subject);
  await expect.poll(() => valuesOn(page), PATIENTLY).toEqual(wanted);
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

export function queryOf(page) {
  return Object.fromEntries(new URL(page.url()).searchParams);
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function textOf(page, selector) {
  return page.locator(selector).allInnerTexts();
}

export function until(read) {
  return expect.poll(read, PATIENTLY);
}

export function isInView(page, selector) {
  return page.$eval(selector, (element) => {
    const { top, left, bottom, right } = element.getBoundingClientRect();
    return top > -1 && left >= 0 && bottom < innerHeight + 1 && right <= innerWidth;
  });
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(name).first().click()]);
  return readFileSync(await download.path(), "utf8");
}
