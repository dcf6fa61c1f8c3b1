// The main path in the browsers that Playwright cannot drive as Debian ships them. A script in the page needs no driver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import sirv from "sirv";
import { expect, onTestFinished, test } from "vitest";
import { FIREFOX, ISOLATION, WEBKIT } from "../../support/browser.js";
import { ROOT, scratchFiles } from "../../support/command.js";
import { valuesByCommand } from "../../support/explorer.js";

const SITE = join(ROOT, "dist/web");
const file = scratchFiles();
const home = file("");

/** The site, with the visitor's script in its page. It emits what that script posts. */
async function startSite() {
  const send = sirv(SITE);
  const [page, script] = [join(SITE, "index.html"), join(ROOT, "test/apps/web/visitor.js")].map((path) =>
    readFileSync(path),
  );
  const server = createServer(async (request, response) => {
    response.setHeaders(new Map(Object.entries(ISOLATION)));
    if (request.url === "/report") server.emit("report", await json(request));
    if (!request.url.startsWith("/?")) return send(request, response);
    response.setHeader("Content-Type", "text/html").end(`${page}<script type="module">${script}</script>`);
  });
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** The test's server is Firefox's proxy too, so that its calls home go nowhere. */
function firefoxCommand(port) {
  const preferences = {
    type: 1,
    http: "127.0.0.1",
    http_port: port,
    ssl: "127.0.0.1",
    ssl_port: port,
    failover_direct: false,
    allow_bypass: false,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
  );
  file("user.js", lines.join("\n"));
  return [FIREFOX, "--headless", "--no-remote", "--profile", home];
}

test.for([
  ["Firefox", FIREFOX, firefoxCommand],
  ["WebKit", WEBKIT, () => ["xvfb-run", "--auto-servernum", WEBKIT]],
])(
  "%s loads the page, plays a move and shows the values",
  { tags: "long" },
  async ([name, path, commandFor], { skip }) => {
    skip(!path && !process.env.REQUIRE_BROWSER);
    expect(path, `there is no ${name}`).toBeDefined();
    const server = await startSite();
    const { port } = server.address();
    const [program, ...flags] = commandFor(port);
    const browser = spawn(program, [...flags, `http://127.0.0.1:${port}/?pos=22674451533`], {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, HOME: home },
    });
    const ended = once(browser, "exit");
    onTestFinished(() => browser.exitCode ?? (process.kill(-browser.pid) && ended));
    const [report] = await Promise.race([once(server, "report"), ended.then(() => [`${name} ended early`])]);
    const values = Object.values(await valuesByCommand("226744515337")).map((value) => value.replace(" *", ""));
    expect(report).toEqual({ headline: "Red wins in 17", values });
  },
);
