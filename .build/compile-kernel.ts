import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import asc, { type Transform } from "assemblyscript/asc";
import { kernelTransform } from "../src/engines/kernel-compiler/transform.js";
import type { Build } from "../src/engines/kernel-loader/specialise.js";

/**
 * Compiles one build of the AssemblyScript in `folder`, to WebAssembly text. It optimises only lightly:
 * the constants are not known yet, and V8 does the rest once they are.
 * @param edits sources, by file name, to use in place of those on disk
 */
export async function compileKernel(folder: string, build: Build, edits: Record<string, string> = {}): Promise<string> {
  const boardFile = build.startsWith("64") ? "board.ts" : "wide-board.ts";
  let text = "";
  const { error, stderr } = await asc.main(
    [
      ...[`${folder}/index.ts`, "--textFile", "kernel.wat", "-O1", "--noAssert", "--runtime", "stub"],
      ...["--enable", "threads,simd", "--importTable", "--importMemory", "--sharedMemory", "--noExportMemory"],
      ...["--maximumMemory", "65536", "--disableWarning", "112", "--disableWarning", "201"],
    ],
    {
      transforms: [kernelTransform(build.endsWith("solid")) as Transform],
      readFile(path: string): string | null {
        if (!path.endsWith(".ts")) return null;
        const name = basename(path);
        return edits[name] ?? readFileSync(name === "board.ts" ? join(dirname(path), boardFile) : path, "utf8");
      },
      writeFile(_path: string, contents: string | Uint8Array): void {
        text = String(contents);
      },
    },
  );
  if (error) throw new Error(`${error.message}\n${stderr.toString()}`);
  return text;
}
