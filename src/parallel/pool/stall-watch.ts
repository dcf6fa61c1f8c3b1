import { ArbreError } from "../../errors.js";
import type { Controls } from "./controls.js";

/** How long a user's game may keep a thread from its next node: as a rule, under a time limit, and after a stop. */
const STALL_SECONDS = { running: 30, timed: 5, stopped: 2 };
const TICKS_PER_SECOND = 4;

/** Calls back if a thread's task shows no sign of life, until the function returned is called. Only a user's game can cause that. */
export function watchForStall(
  controls: Controls,
  thread: number,
  isTimed: boolean,
  onStall: (error: ArbreError) => void,
): () => void {
  let pulse = controls.pulse(thread);
  let ticks = 0;
  const timer = setInterval(() => {
    ticks = controls.pulse(thread) === pulse ? ticks + 1 : 0;
    pulse = controls.pulse(thread);
    let seconds = isTimed ? STALL_SECONDS.timed : STALL_SECONDS.running;
    if (controls.isStopped(thread)) seconds = STALL_SECONDS.stopped;
    if (ticks <= seconds * TICKS_PER_SECOND) return;
    onStall(
      new ArbreError(
        "BAD_GAME",
        `the game's module kept a thread for ${seconds} s, so that was ended: it may loop for ever`,
      ),
    );
  }, 1000 / TICKS_PER_SECOND);
  return () => clearInterval(timer);
}
