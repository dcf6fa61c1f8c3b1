import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Many tests wait on a server or a timer.
    maxWorkers: 3,
    // Loading the build afresh for each file would take longer than most files' tests.
    isolate: false,
    tags: [
      { name: "long", description: "Needs Redis, or takes some seconds." },
      { name: "thorough", description: "More of what another long test covers. CI has no time for it." },
    ],
    // FUZZ multiplies the cases of each property test.
    testTimeout: 180_000 * Number(process.env.FUZZ ?? 1),
    hookTimeout: 60_000,
    // The tests run the build as Node does, since the worker threads can load nothing else.
    server: { deps: { external: [/\/dist\//] } },
  },
});
