/** A task that has ended. Its times are in seconds, from the start of the search. */
export interface TaskRecord {
  thread: number;
  kind: string;
  start: number;
  seconds: number;
  nodes: number;
}
