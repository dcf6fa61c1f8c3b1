// Users' modules in TypeScript. Node 20 cannot run them, so their types are stripped and they are imported from data URLs.

import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ArbreError } from "../../errors.js";

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/.test(path);
}

/** The same module in JavaScript, line for line. Its types are not checked. */
export async function withoutTypes(source: string, path: string): Promise<string> {
  const { transform } = await import("sucrase");
  try {
    return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (error) {
    const { loc, message } = error as Error & { loc?: { line: number; column: number } };
    const place = loc ? `${path}:${loc.line}:${loc.column}` : path;
    throw new ArbreError("BAD_GAME", `${place}: ${message.replace(/ \(\d+:\d+\)$/, "")}`, { cause: error });
  }
}

/** A data URL has no folder, so each import that it makes must be a whole URL. */
async function urlOfImport(specifier: string, importers: string[]): Promise<string> {
  if (isBuiltin(specifier)) return specifier;
  const importer = importers[importers.length - 1];
  const url = /^\.{0,2}\/|^\w+:/.test(specifier)
    ? new URL(specifier, pathToFileURL(importer))
    : pathToFileURL(createRequire(importer).resolve(specifier));
  return isTypeScript(url.pathname) ? urlOfTypeScript(fileURLToPath(url), importers) : url.href;
}

/** What to import in place of a TypeScript file. */
export async function urlOfTypeScript(path: string, importers: string[] = []): Promise<string> {
  if (importers.includes(path))
    throw new ArbreError("BAD_GAME", `${path} imports itself through other files, which TypeScript modules may not`);
  const { init, parse } = await import("es-module-lexer");
  await init();
  const { href } = pathToFileURL(path);
  let code = await withoutTypes(readFileSync(path, "utf8"), path);
  // From the last to the first, so that a replacement moves none that is still to come.
  for (const { type, specifier, start, end } of parse(code, path)[0].toSorted((a, b) => b.start - a.start)) {
    const replace = (text: string): string => code.slice(0, start) + text + code.slice(end);
    if (type === "import-meta") code = replace(`({ url: ${JSON.stringify(href)} })`);
    if (!specifier) continue;
    const url = (await urlOfImport(specifier, [...importers, path])).replaceAll("'", "%27");
    // The span of a dynamic import has the quotes in it.
    code = replace(type === "dynamic" ? JSON.stringify(url) : url);
  }
  // The comment names the file in stack traces.
  return `data:text/javascript;base64,${Buffer.from(`${code}\n//# sourceURL=${href}`).toString("base64")}`;
}
