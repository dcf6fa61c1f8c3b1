// The host's side of kernel/table/journal.ts.

import { journalNodesFor } from "./constants.js";
import type { KernelExports } from "./shared-kernel.js";

/** To send an entry to another machine costs so many times as much as to read it in shared memory. */
const SENDING_COST = 4;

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
    while (kernel.readEntry(Math.log2(SENDING_COST * journalNodesFor(readers)))) entries.push(entry.slice());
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
