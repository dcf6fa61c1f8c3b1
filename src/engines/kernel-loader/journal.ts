// The host's side of kernel/table/journal.ts.

import type { KernelExports } from "./shared-kernel.js";

/** An entry is worth sending to other machines if it took so many nodes: at least, and for each thread that will read it. */
const NODES_TO_SEND = { least: 256, perReader: 32 };

/** One kernel's journal, as the entries' bytes. */
export class KernelJournal {
  /** @param entry where the kernel keeps the one that it is reading or writing */
  constructor(
    private readonly kernel: KernelExports,
    private readonly entry: Uint8Array,
  ) {}

  read(readers: number): Uint8Array {
    const { kernel, entry } = this;
    const entries: Uint8Array[] = [];
    const leastWork = Math.log2(Math.max(NODES_TO_SEND.least, NODES_TO_SEND.perReader * readers));
    while (kernel.readEntry(leastWork)) entries.push(entry.slice());
    const bytes = new Uint8Array(entries.length * entry.length);
    for (const [index, one] of entries.entries()) bytes.set(one, index * entry.length);
    return bytes;
  }

  remember(entries: Uint8Array): void {
    const { kernel, entry } = this;
    for (let at = 0; at + entry.length <= entries.length; at += entry.length) {
      entry.set(entries.subarray(at, at + entry.length));
      kernel.rememberEntry();
    }
  }
}
