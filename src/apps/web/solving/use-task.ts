import { useLayoutEffect, useState } from "preact/hooks";
import { afterBenchmark } from "./benchmark.js";
import { explain } from "./failure.js";
import { dropSolver } from "./solver.js";

export interface Task<State> {
  readonly signal: AbortSignal;
  /** What had been reported before a pause. */
  readonly known?: State;
  report(state: State): void;
}

interface TaskView<State> {
  readonly state?: State;
  readonly isDone?: boolean;
  readonly error?: string;
}

/**
 * Runs `work` for a key, and aborts it when the key changes or a pause comes.
 * What it reports is shown under that key alone, so no answer is ever stale.
 */
export function useTask<State>(
  key: string,
  work: (task: Task<State>) => Promise<void>,
  isPaused = false,
): TaskView<State> {
  const [held, setHeld] = useState<TaskView<State> & { key: string }>({ key });
  const view = held.key === key ? held : { key };
  useLayoutEffect(() => {
    setHeld(view);
    if (isPaused || view.isDone) return;
    const controller = new AbortController();
    const { signal } = controller;
    const update = (change: TaskView<State>): void => {
      if (!signal.aborted) setHeld((old) => (old.key === key ? { ...old, ...change } : old));
    };
    const fail = (error: unknown): void => {
      if (!signal.aborted) dropSolver();
      update({ isDone: true, error: explain(error) });
    };
    // The screen is painted first, and a key that is gone by then costs nothing.
    const timer = setTimeout(async () => {
      await afterBenchmark();
      if (signal.aborted) return;
      work({ signal, known: view.state, report: (state) => update({ state }) }).then(
        () => update({ isDone: true }),
        fail,
      );
    });
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key, isPaused]);
  return view;
}
