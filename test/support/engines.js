import { expect } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { KernelEngine } from "../../dist/src/engines/kernel-loader/kernel-engine.js";
import { planKernel, shareKernel } from "../../dist/src/engines/kernel-loader/shared-kernel.js";
import { planEngine, shareEngine } from "../../dist/src/engines/shared-engine.js";
import { nodeHost } from "../../dist/src/hosts/node/host.js";

/** The checked kernel, which traps where a cut-off is given what it may not be. */
export function kernelMemory(rules, threads, tableBytes, tuning) {
  return shareKernel(planKernel(nodeHost.kernels, rules, threads, tableBytes, { checked: true, ...tuning }));
}

/** A lone kernel with a table small enough to overflow. */
export function smallKernel(game, tuning) {
  return new KernelEngine(game, kernelMemory(game.rules, 1, 2 ** 16, tuning), 0);
}

export function engineMemory(game, threads, tableBytes) {
  return shareEngine(planEngine(nodeHost.kernels, game, threads, tableBytes));
}

/** Each test must be decided, by bounds that hold the true value. */
export function expectSoundTests(game, engine, state, value, bounds) {
  for (const bound of bounds) {
    const { min, max } = engine.search(state, bound, new Budget());
    if (min <= value && value <= max && (min >= bound || max < bound)) continue;
    expect.fail(`${game.name}: asked ${bound}, got ${min} to ${max}, but the value is ${value}\n${game.draw(state)}`);
  }
}
