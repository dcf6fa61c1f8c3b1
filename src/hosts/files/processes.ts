// What the system tells of other processes. All but `isRunning` comes from Linux's /proc, as in proc(5).

import * as fs from "node:fs";

/** The unit of a start time. It is the same on every processor that Node runs on. */
export const TICKS_PER_SECOND = 100;

/** Only Linux has /proc, it may hide other users' processes, and any process may end while it is read. */
export function fromProc<Out>(read: () => Out): Out | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** A container that has not mounted a /proc of its own sees other processes under its numbers. */
const HAS_OWN_PROC = fromProc(() => fs.readlinkSync("/proc/self")) === String(process.pid);

/** A field of a process's status, numbered as in proc(5). The second is its name, which may hold spaces and brackets. */
function statusField(pid: number, field: number): string | undefined {
  const status = HAS_OWN_PROC ? fromProc(() => fs.readFileSync(`/proc/${pid}/stat`, "latin1")) : undefined;
  return status?.slice(status.lastIndexOf(")") + 2).split(" ")[field - 3];
}

/** The ticks from the machine's boot to the start of a process. */
export function startOf(pid: number): string | undefined {
  return statusField(pid, 22);
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPERM") return false;
  }
  // A killed process keeps its number until its parent asks after it, which in a container may be never.
  return statusField(pid, 3) !== "Z";
}

function writesTo(pid: string, descriptor: string, file: fs.BigIntStats): boolean {
  const { dev, ino } = fs.statSync(`/proc/${pid}/fd/${descriptor}`, { bigint: true });
  if (dev !== file.dev || ino !== file.ino) return false;
  const [, flags] = /^flags:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/fdinfo/${descriptor}`, "latin1")) ?? [];
  return (Number.parseInt(flags, 8) & (fs.constants.O_WRONLY | fs.constants.O_RDWR)) !== 0;
}

/** Whether a process that can be seen from here has the file open for writing, by any of its names. */
export function hasWriter(file: fs.BigIntStats): boolean {
  const list = (folder: string): string[] => fromProc(() => fs.readdirSync(folder)) ?? [];
  return list("/proc")
    .filter((name) => /^\d+$/.test(name))
    .some((pid) => list(`/proc/${pid}/fd`).some((descriptor) => fromProc(() => writesTo(pid, descriptor, file))));
}
