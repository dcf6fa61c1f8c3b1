import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Build } from "../src/engines/kernel-loader/specialise.js";

const ENTRY = "index.ts";

const LOOP_OVER_DIRECTIONS = /^( +)for \(const direction of (DIRECTIONS|SLANTS)\)\s+(\{$.*?^\1\}|.*?;$)/gms;
const FLAT_DIRECTIONS = ["UP", "ACROSS", "RISING", "FALLING"];

/**
 * Writes out each loop over the directions of a flat board, so that its shifts are by constants: V8 would not unroll it.
 * A solid board has up to 13, and reads them from a list.
 */
function unrolled(source: string): string {
  const written = source.replace(LOOP_OVER_DIRECTIONS, (_loop, _indent, list, body) => {
    const turns = FLAT_DIRECTIONS.slice(list === "SLANTS" ? 1 : 0).map(
      (name) => `if (rules.${name} > 0) { const direction = rules.${name}; ${body} }`,
    );
    const loop = `for (let at = rules.${list}_AT; load<i32>(at) > 0; at += 4) { const direction = load<i32>(at); ${body} }`;
    return `if (rules.SOLID) { ${loop} } else { ${turns.join(" ")} }`;
  });
  return written === source ? source : `import * as rules from "../constants"; ${written}`;
}

/**
 * Adds the decorators that tsc and Biome reject. Node 20 and 22 never inline WebAssembly calls, so
 * every function outside the entry file is inlined, unless its comment ends in `@noinline`.
 */
export function decorated(source: string, isEntry: boolean): string {
  if (isEntry) return source;
  return unrolled(source.replaceAll("\r\n", "\n"))
    .replace(/(?<!@noinline\s*\*\/\n)^(export )?function /gm, "@inline $&")
    .replace(/^(export )?class /gm, "@unmanaged $&");
}

/** Fills in the constants that the build itself settles, so that the compiler drops the code which they turn off. */
function withKnownRules(source: string, isSolid: boolean): string {
  const known = isSolid
    ? { SOLID: true, CYLINDER: false, POPOUT: false, PREDICTS: false, ADVISED: false }
    : { SOLID: false };
  return Object.entries(known).reduce(
    (text, [name, value]) => text.replace(`declare const ${name}: bool;`, `const ${name}: bool = ${value};`),
    source,
  );
}

/**
 * Compiles one build of the AssemblyScript in `folder`, to WebAssembly text. It optimises only lightly:
 * the constants are not known yet, and V8 does the rest once they are.
 * @param edits sources, by file name, to use in place of those on disk
 */
export async function compileKernel(folder: string, build: Build, edits: Record<string, string> = {}): Promise<string> {
  const { default: asc } = await import("assemblyscript/asc");
  const boardFile = build.startsWith("64") ? "board.ts" : "wide-board.ts";
  let text = "";
  const { error, stderr } = await asc.main(
    [
      ...[`${folder}/${ENTRY}`, "--textFile", "kernel.wat", "-O1", "--noAssert", "--runtime", "stub"],
      ...["--enable", "threads,simd", "--importTable", "--importMemory", "--sharedMemory", "--noExportMemory"],
      ...["--maximumMemory", "65536", "--disableWarning", "112", "--disableWarning", "201"],
    ],
    {
      readFile(path: string): string | null {
        if (!path.endsWith(".ts")) return null;
        const source = edits[basename(path)] ?? readFileSync(path.replace(/\bboard\.ts$/, boardFile), "utf8");
        return decorated(withKnownRules(source, build.endsWith("solid")), basename(path) === ENTRY);
      },
      writeFile(_path: string, contents: string | Uint8Array): void {
        text = String(contents);
      },
    },
  );
  if (error) throw new Error(`${error.message}\n${stderr.toString()}`);
  return text;
}
