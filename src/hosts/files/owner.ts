// A lock or a draft is named after the process that made it, so that a later one can tell what a kill has left behind.
//
// The name is BOOT-START-MACHINE-PID-UUID. Outside Linux, and from an older arbre, it lacks the first two parts.

import { createHash, randomUUID } from "node:crypto";
import { readFileSync, readlinkSync, statSync } from "node:fs";
import { hostname, uptime } from "node:os";
import { fromProc, isRunning, startOf, TICKS_PER_SECOND } from "./processes.js";

const OWNED_NAME = /(?:([\da-f]{12})-(\d+)-)?([\da-f]{12})-(\d+)-[\da-f-]{36}$/;
/** The uptime, a start time and a file's time are each rounded to about 10 ms. */
const CLOCK_ERROR_MILLISECONDS = 50;

function digestOf(...parts: (string | undefined)[]): string {
  return createHash("sha256").update(parts.join("")).digest("hex").slice(0, 12);
}

function namespaceOf(kind: "pid" | "time"): string | undefined {
  return fromProc(() => readlinkSync(`/proc/self/ns/${kind}`));
}

/** A container numbers its processes in its own way. Machines of one host name share this, and differ in `BOOT`. */
const MACHINE = digestOf(hostname(), namespaceOf("pid"));
/** Start times mean the same to all who share this. A time namespace shifts them. */
const BOOT = digestOf(
  fromProc(() => readFileSync("/proc/sys/kernel/random/boot_id", "latin1")),
  namespaceOf("time"),
);

export function newOwnedName(): string {
  const start = startOf(process.pid);
  const name = `${MACHINE}-${process.pid}-${randomUUID()}`;
  return start === undefined ? name : `${BOOT}-${start}-${name}`;
}

export function isOwnedName(name: string): boolean {
  return OWNED_NAME.exec(name)?.index === 0;
}

/**
 * Whether a file with such a name has outlived its process. A paused process is alive, however long it has been still.
 * @param patience the milliseconds after its last change at which another machine's file counts as left behind
 */
export function isLeftBehind(path: string, patience: number): boolean {
  const [name, boot = BOOT, start, machine, pid] = OWNED_NAME.exec(path) ?? [];
  if (name === undefined) return false;
  const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (machine !== MACHINE || boot !== BOOT) return age > patience;
  if (!isRunning(Number(pid))) return true;
  // After a restart of the machine or of a container, the number may be another process's.
  const actualStart = startOf(Number(pid));
  if (start !== undefined) return actualStart !== undefined && actualStart !== start;
  // The name has no start time, but a file cannot be older than the process that made it.
  const lifetime = 1000 * (uptime() - Number(actualStart ?? 0) / TICKS_PER_SECOND);
  return age > lifetime + CLOCK_ERROR_MILLISECONDS;
}
