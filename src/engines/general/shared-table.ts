// The general engine's memory:  | the table | records of moves | busy marks | trials of playouts | a policy for each thread |

import { allocateShared, MAX_MEMORY_BYTES } from "../memory.js";
import { MARK_BYTES } from "./busy-marks.js";
import { RECORD_BYTES } from "./move-order.js";
import { TRIAL_BYTES } from "./playout-order.js";
import { POLICY_BYTES } from "./policy.js";

export interface TablePlan {
  readonly kind: "general";
  readonly tableBytes: number;
  /** The threads that search. */
  readonly threads: number;
}

export interface SharedTable extends TablePlan {
  readonly memory: WebAssembly.Memory;
}

export function shareTable(wantedBytes: number, threads = 1): SharedTable {
  const rest = RECORD_BYTES + MARK_BYTES + TRIAL_BYTES + threads * POLICY_BYTES;
  // A table of just the largest size gives up the room, and a larger one is refused.
  const room = wantedBytes > MAX_MEMORY_BYTES ? wantedBytes : MAX_MEMORY_BYTES - rest;
  const tableBytes = 8 * Math.floor(Math.min(wantedBytes, room) / 8);
  return { kind: "general", tableBytes, threads, memory: allocateShared(tableBytes + rest) };
}

export function recordsIn({ memory, tableBytes }: SharedTable): Float32Array {
  return new Float32Array(memory.buffer, tableBytes, RECORD_BYTES / 4);
}

export function marksIn({ memory, tableBytes }: SharedTable): Int32Array {
  return new Int32Array(memory.buffer, tableBytes + RECORD_BYTES, MARK_BYTES / 4);
}

export function trialsIn({ memory, tableBytes }: SharedTable): Int32Array {
  return new Int32Array(memory.buffer, tableBytes + RECORD_BYTES + MARK_BYTES, TRIAL_BYTES / 4);
}

/** Threads are in different parts of the tree, where different moves are good. The main thread reads the first one's policy. */
export function policyIn({ memory, tableBytes, threads }: SharedTable, thread: number): Float32Array {
  const first = tableBytes + RECORD_BYTES + MARK_BYTES + TRIAL_BYTES;
  return new Float32Array(memory.buffer, first + (thread % threads) * POLICY_BYTES, POLICY_BYTES / 4);
}
