import { type ServeOptions, serve } from "../../../index.js";
import { interruptibly } from "../interrupt.js";
import { notify } from "../terminal.js";

export function run(flags: ServeOptions): Promise<void> {
  return interruptibly((signal) => serve({ ...flags, signal, onNotice: notify }));
}
