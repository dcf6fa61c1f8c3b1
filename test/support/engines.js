import { planKernel, shareKernel } from "../../dist/src/engines/kernel/kernel-engine.js";
import { planEngine, shareEngine } from "../../dist/src/engines/shared-engine.js";
import { nodeHost } from "../../dist/src/node/host.js";

export function kernelMemory(rules, threads, tableBytes, tuning) {
  return shareKernel(planKernel(nodeHost.kernels, rules, threads, tableBytes, tuning));
}

export function engineMemory(game, threads, tableBytes) {
  return shareEngine(planEngine(nodeHost.kernels, game, threads, tableBytes));
}
