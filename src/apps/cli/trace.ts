// A timeline of each thread's tasks, in the JSON Object form of the Trace Event format.

import type { TaskRecord } from "../../index.js";

/** At about 130 bytes each, so that a trace stays under 10 MB. */
const MOST_EVENTS = 60_000;

interface Slice extends TaskRecord {
  tasks: number;
  busySeconds: number;
}

export class Trace {
  private readonly threads = new Map<number, Slice[]>();
  private size = 0;
  /** How many tasks a slice may hold. It doubles each time that there are too many. */
  private grain = 1;

  readonly add = (task: TaskRecord): void => {
    this.append({ ...task, tasks: 1, busySeconds: task.seconds });
    if (this.size <= MOST_EVENTS) return;
    const slices = [...this.threads.values()].flat();
    this.threads.clear();
    this.size = 0;
    this.grain *= 2;
    for (const slice of slices) this.append(slice);
  };

  toJSON(): object {
    const microseconds = (seconds: number): number => Math.round(seconds * 1e6);
    const traceEvents = [...this.threads].flatMap(([thread, slices]) => [
      { name: "thread_name", ph: "M", pid: 1, tid: thread + 1, args: { name: `thread ${thread + 1}` } },
      ...slices.map(({ kind, start, seconds, nodes, tasks, busySeconds }) => ({
        name: kind,
        ph: "X",
        pid: 1,
        tid: thread + 1,
        ts: microseconds(start),
        dur: microseconds(start + seconds) - microseconds(start),
        args: tasks === 1 ? { nodes } : { nodes, tasks, busy: Math.round((100 * busySeconds) / seconds) / 100 },
      })),
    ]);
    return { traceEvents, displayTimeUnit: "ms", otherData: { format: "arbre-trace", version: 1 } };
  }

  private append(slice: Slice): void {
    const slices = this.threads.get(slice.thread) ?? [];
    this.threads.set(slice.thread, slices);
    const last = slices.at(-1);
    if (!last || last.tasks + slice.tasks > this.grain) {
      slices.push(slice);
      this.size++;
      return;
    }
    if (last.kind !== slice.kind) last.kind = "several";
    last.seconds = slice.start + slice.seconds - last.start;
    last.busySeconds += slice.busySeconds;
    last.nodes += slice.nodes;
    last.tasks += slice.tasks;
  }
}
