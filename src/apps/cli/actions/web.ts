import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import escapeHtml from "escape-html";
import sirv from "sirv";
import { fileError } from "../../../hosts/files/errors.js";
import { readText } from "../../../hosts/files/text.js";
import { compileForBrowser, isTypeScript } from "../../../hosts/files/typescript.js";
import { type GameOptions, Position } from "../../../index.js";
import { print } from "../output.js";
import { OutputFile } from "../output-file.js";
import { libraryOptions, namesModule, withModule } from "../subject.js";
import { refuseUsage, tell } from "../terminal.js";

type Flags = GameOptions & { port?: number; output?: string; json?: boolean; columnsFrom?: 0 | 1 };

const USUAL_PORT = 4453;
const MAX_PORT = 65_535;
const HOST = "127.0.0.1";
const PAGE = "index.html";
const OWN_MARK = '<meta name="generator" content="arbre">';
/** These let the page's threads share memory. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
/** From this file's place in the bundle. */
const SITE = fileURLToPath(new URL("../../web", import.meta.url));

/** The query that opens the page at the game that the flags choose. */
function queryOf({ game, size, line, misere, cylinder, popout, params }: Flags): string {
  const name = (game as string | undefined)?.toLowerCase();
  if (!["connect4", "tictactoe", "mnk", undefined].includes(name))
    refuseUsage("the explorer has connect4, tictactoe, mnk and modules");
  const rules = { game: name, size, line, misere, cylinder, popout };
  Position.parse("start", { ...rules, params });
  const given = Object.entries(rules).flatMap(([flag, value]) => (value ? [[flag, String(value)]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** The files that make the page a module's own, by their names. The page goes last. */
async function filesFor(flags: Flags): Promise<Map<string, string>> {
  const { port: _, ...options } = libraryOptions(flags);
  await withModule(options);
  const path = String(flags.game).replace(/^file:.*/, (url) => fileURLToPath(url));
  const source = isTypeScript(path) ? (await compileForBrowser(path)).code : await readText(path, Infinity);
  const name = `arbre/game-${createHash("sha256").update(source).digest("hex").slice(0, 8)}.js`;
  const mark = `<meta name="arbre-game" content="${escapeHtml(JSON.stringify({ ...options, game: `./${name}` }))}">`;
  const page = readFileSync(join(SITE, PAGE), "utf8").replace(OWN_MARK, () => OWN_MARK + mark);
  return new Map([
    [name, source],
    [PAGE, page],
  ]);
}

function siteListener(own: Map<string, string>): RequestListener {
  // With `dev`, sirv looks for a file at each request, so one that has been removed is a 404.
  const send = sirv(SITE, { dev: true, gzip: true, etag: true });
  return (request, response) => {
    response.setHeaders(new Map(Object.entries(ISOLATION)));
    const name = request.url?.split("?")[0].slice(1) || PAGE;
    const type = `text/${name === PAGE ? "html" : "javascript"}; charset=utf-8`;
    if (own.has(name)) return response.setHeader("Content-Type", type).end(own.get(name));
    // sirv would end the process on a range that runs backwards, or on a file that it cannot read.
    const [, from, to] = /(\d+)-(\d+)/.exec(request.headers.range ?? "") ?? [];
    if (Number(from) > Number(to)) return response.writeHead(416).end();
    // No file here is large enough to be wanted in parts.
    request.headers.range = undefined;
    response.on("pipe", (file) => file.on("error", () => response.destroy()));
    return send(request, response);
  };
}

async function serve(port: number, query: string, own: Map<string, string>, json?: boolean): Promise<void> {
  if (port > MAX_PORT) refuseUsage(`the port must be from 0 to ${MAX_PORT}, not ${port}`);
  const server = createServer(siteListener(own)).listen(port, HOST);
  await once(server, "listening").catch(({ code, message }: NodeJS.ErrnoException) =>
    refuseUsage(
      `cannot use port ${port}: ${code === "EADDRINUSE" ? "it is taken" : message}. Choose another with --port, or 0 for any`,
    ),
  );
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/${query}`;
  print(json ? JSON.stringify({ url }) : url);
  tell("Open that in a browser. Ctrl-C stops the server.");
  await once(server, "close");
}

/** The page goes last, so that it never names a file that is not there. */
async function writeSite(folder: string, own: Map<string, string>): Promise<void> {
  const page = join(folder, PAGE);
  const headers = join(folder, "_headers");
  try {
    if (existsSync(page) && !readFileSync(page, "utf8").includes(OWN_MARK))
      refuseUsage(`${page} is another page: choose a folder that has none`);
    mkdirSync(join(folder, "arbre"), { recursive: true });
  } catch (error) {
    throw fileError("write", folder, error);
  }
  const lines = Object.entries(ISOLATION).map(([name, value]) => `  ${name}: ${value}\n`);
  if (!existsSync(headers)) await new OutputFile(headers).write(`/*\n${lines.join("")}`);
  const assets = readdirSync(join(SITE, "arbre")).filter((name) => !name.endsWith(".gz"));
  for (const name of new Set([...assets.map((asset) => join("arbre", asset)), ...own.keys(), PAGE]))
    await new OutputFile(join(folder, name)).write(own.get(name) ?? readFileSync(join(SITE, name), "utf8"));
}

export async function run(flags: Flags): Promise<void> {
  const { output, port = USUAL_PORT, json } = flags;
  if (flags.columnsFrom === 0) refuseUsage("the explorer numbers columns from 1");
  const [query, own] = namesModule(flags) ? ["", await filesFor(flags)] : [queryOf(flags), new Map()];
  if (output === undefined) return serve(port, query, own, json);
  if (output === "") refuseUsage("--output needs the name of a folder");
  await writeSite(output, own);
  const opening = query && ` Add ${query} to its address for that game.`;
  print(json ? JSON.stringify({ output }) : `Wrote the explorer to ${output}. Any web server can serve it.${opening}`);
}
