// The explorer as static files, in dist/web.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync, type Metafile } from "esbuild";
import { FAMILIES } from "../src/engines/kernel-loader/families.js";
import { licencesOf } from "./licences.js";

const SOURCE = "src/apps/web";
const SITE = "dist/web";
/** All but the page itself. The code has names that change with the content, so that no cache mixes two versions. */
const ASSETS = `${SITE}/arbre`;
/** These are not bundled, since the package has only one copy of each. */
const LARGE_ASSETS = {
  "#assets/book": "./book-7x6.js",
  ...Object.fromEntries(FAMILIES.map((family) => [`#assets/weights-${family}`, `./weights-${family}.js`])),
};

/** What the first view needs, so that it comes in one round of requests and not three. */
function preloadsOf({ outputs }: Metafile): string[] {
  const needed = new Set(
    Object.keys(outputs).filter((path) => /(?:main\.tsx|book-top\.js)$/.test(outputs[path].entryPoint ?? "")),
  );
  for (const path of needed)
    for (const { path: part, kind } of outputs[path].imports) if (kind === "import-statement") needed.add(part);
  return [...needed].map((path) => `<link rel="modulepreload" href="${posix.relative(SITE, path)}">\n`);
}

export function writeExplorer(): void {
  rmSync(SITE, { recursive: true, force: true });
  const { metafile } = buildSync({
    entryPoints: ["main.tsx", "style.css", "icon.svg"].map((name) => `${SOURCE}/${name}`),
    outdir: ASSETS,
    entryNames: "[name]-[hash]",
    loader: { ".svg": "copy" },
    target: ["chrome111", "firefox115", "safari16.4"],
    alias: LARGE_ASSETS,
    external: Object.values(LARGE_ASSETS),
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    metafile: true,
  });
  let page = readFileSync(`${SOURCE}/index.html`, "utf8");
  for (const [path, { entryPoint = "" }] of Object.entries(metafile.outputs)) {
    page = page.replace(`"${posix.relative(SOURCE, entryPoint)}"`, `"${posix.relative(SITE, path)}"`);
    writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
  }
  page = page.replace("</head>", `${preloadsOf(metafile).join("")}</head>`);
  writeFileSync(`${ASSETS}/licences.txt`, licencesOf(Object.keys(metafile.inputs)));
  writeFileSync(`${SITE}/index.html`, page);
}
