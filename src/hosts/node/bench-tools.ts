import { cpus } from "node:os";
import type { BenchTools } from "../../solver/session/host.js";
import { streamText } from "../files/text.js";
import { packageFile } from "./package-files.js";
import { askPeer } from "./peer.js";

export const benchTools: BenchTools = {
  processor: cpus()[0]?.model.trim() ?? "unknown",
  runtime: process.versions.node,
  cpuSeconds() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  },
  readSuite: (name, isBuiltIn) => streamText(isBuiltIn ? packageFile(`src/solver/benchmark/suites/${name}.txt`) : name),
  askPeer,
};
