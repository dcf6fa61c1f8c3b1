// Compiles the builds of a kernel on two threads, one for each width of board: this file is also what each thread runs.

import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import type { Build, Kernels, KernelTemplate } from "../src/engines/kernel-loader/specialise.js";
import { compileKernel } from "./compile-kernel.js";
import { makeTemplate } from "./make-template.js";

type Compiled = [Build, KernelTemplate][];

export async function compileTemplates(folder: string, builds: readonly Build[] = ["64", "128"]): Promise<Kernels> {
  const compiling = ["64", "128"].map(async (bits) => {
    const workerData = { folder, builds: builds.filter((build) => build.startsWith(bits)) };
    return (await once(new Worker(new URL(import.meta.url), { workerData }), "message"))[0] as Compiled;
  });
  const templates = new Map((await Promise.all(compiling)).flat());
  return (build) => structuredClone(templates.get(build) as KernelTemplate);
}

if (!isMainThread) {
  const compiled: Compiled = [];
  for (const build of workerData.builds)
    compiled.push([build, makeTemplate(await compileKernel(workerData.folder, build))]);
  parentPort?.postMessage(compiled);
}
