// Users' modules in TypeScript, which neither Node 20 nor a browser can run. esbuild strips their types, and joins their files.

import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, BuildOptions, Plugin } from "esbuild";
import { ArbreError } from "../../errors.js";

interface Compiled {
  readonly code: string;
  /** The paths of the files that went into it. */
  readonly sources: string[];
}

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/.test(path);
}

/** Leaves packages for Node to load. It names them by their whole URLs, since the compiled code is in another folder. */
const PACKAGES_BY_URL: Plugin = {
  name: "packages-by-url",
  setup(build) {
    build.onResolve({ filter: /^[^.]/ }, async ({ path, kind, resolveDir, pluginData: isOwnCall }) => {
      if (isOwnCall || kind === "entry-point") return undefined;
      const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
      if (found.external || found.errors.length > 0 || isTypeScript(found.path)) return undefined;
      return { path: pathToFileURL(found.path).href, external: true };
    });
  },
};

async function compile(path: string, options: BuildOptions): Promise<Compiled> {
  const { build } = await import("esbuild");
  const folder = dirname(resolve(path));
  try {
    const { outputFiles, metafile } = await build({
      ...options,
      entryPoints: [resolve(path)],
      absWorkingDir: folder,
      bundle: true,
      format: "esm",
      target: "es2023",
      write: false,
      metafile: true,
      logLevel: "silent",
    });
    const names = Object.keys(metafile.inputs).filter((name) => !name.startsWith("<define:"));
    return { code: outputFiles[0].text, sources: names.map((name) => resolve(folder, name)) };
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.[0];
    if (!first) throw error;
    const { location, text } = first;
    const place = location ? `${resolve(folder, location.file)}:${location.line}:${location.column + 1}` : path;
    throw new ArbreError("BAD_GAME", `${place}: ${text}`, { cause: error });
  }
}

export function compileForNode(path: string): Promise<Compiled> {
  const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
  return compile(path, {
    platform: "node",
    // As Node itself does, and not a package's build for bundlers.
    conditions: [],
    plugins: [PACKAGES_BY_URL],
    define: { "import.meta": JSON.stringify(meta) },
    sourcemap: "inline",
    sourceRoot: pathToFileURL(`${meta.dirname}/`).href,
    sourcesContent: false,
  });
}

export function compileForBrowser(path: string): Promise<Compiled> {
  return compile(path, { platform: "browser" });
}
