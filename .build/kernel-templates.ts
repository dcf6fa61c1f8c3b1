// Compiles a kernel for both widths of board, side by side: this file is also what each thread runs.

import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import type { BoardBits, Kernels, KernelTemplate } from "../src/engines/kernel-loader/specialise.js";
import { compileKernel } from "./compile-kernel.js";
import { makeTemplate } from "./make-template.js";

const BOARD_FILES: [BoardBits, string][] = [
  [64, "board.ts"],
  [128, "wide-board.ts"],
];

export async function compileTemplates(folder: string): Promise<Kernels> {
  const compiling = BOARD_FILES.map(async ([bits, boardFile]) => {
    const [template] = await once(
      new Worker(new URL(import.meta.url), { workerData: { folder, boardFile } }),
      "message",
    );
    return [bits, template] as const;
  });
  const templates = new Map<BoardBits, KernelTemplate>(await Promise.all(compiling));
  return (bits) => structuredClone(templates.get(bits) as KernelTemplate);
}

if (!isMainThread) parentPort?.postMessage(makeTemplate(await compileKernel(workerData.folder, workerData.boardFile)));
