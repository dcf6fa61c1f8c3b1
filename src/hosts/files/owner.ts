// A lock or a draft is named after the process that made it, so that a later one can tell what a kill has left behind.

import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { hostname, uptime } from "node:os";

const NAMESPACE = "/proc/self/ns/pid";
/** Process numbers mean the same to all who share this. Containers have their own. */
const MACHINE = createHash("sha256")
  .update(hostname() + (existsSync(NAMESPACE) ? readlinkSync(NAMESPACE) : ""))
  .digest("hex")
  .slice(0, 12);

export function newOwnedName(): string {
  return `${MACHINE}-${process.pid}-${randomUUID()}`;
}

/** A killed process keeps its number until its parent asks after it, which in a container may be never. */
function isZombie(pid: number): boolean {
  const status = `/proc/${pid}/status`;
  return existsSync(status) && /^State:\s+Z/m.test(readFileSync(status, "latin1"));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * Whether a file with such a name has outlived its process. A paused process is alive, however long it has been still.
 * @param patience the milliseconds after its last change at which another machine's file counts as left behind
 */
export function isLeftBehind(path: string, patience: number): boolean {
  const [, machine, pid] = /([\da-f]{12})-(\d+)-[\da-f-]{36}$/.exec(path) ?? [];
  const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (machine !== MACHINE) return machine !== undefined && age > patience;
  // After a restart, the number may be another program's.
  return age > 1000 * uptime() || !isRunning(Number(pid));
}
