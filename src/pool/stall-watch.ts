import { ArbreError } from "../errors.js";
import type { Controls } from "./controls.js";

/** How long a user's game may keep a thread from its next node: as a rule, under a time limit, and after a stop. */
export const STALL_SECONDS = { running: 30, timed: 5, stopped: 2 };
const TICKS_PER_SECOND = 4;

/** Aborts its signal if a thread's task shows no sign of life. Only a user's game can do that to it. */
export class StallWatch {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private readonly timer: ReturnType<typeof setInterval>;

  constructor(controls: Controls, thread: number, isTimed: boolean) {
    let pulse = controls.pulse(thread);
    let ticks = 0;
    this.timer = setInterval(() => {
      ticks = controls.pulse(thread) === pulse ? ticks + 1 : 0;
      pulse = controls.pulse(thread);
      const seconds = STALL_SECONDS[controls.isStopped(thread) ? "stopped" : isTimed ? "timed" : "running"];
      if (ticks <= seconds * TICKS_PER_SECOND) return;
      const message = `the game's module kept a thread for ${seconds} s, so that was ended: it may loop for ever`;
      this.controller.abort(new ArbreError("BAD_GAME", message));
    }, 1000 / TICKS_PER_SECOND);
  }

  end(): void {
    clearInterval(this.timer);
  }
}
