import { serve } from "../../cluster/serve.js";
import { type GameOptions, loadGame, specOf } from "../../games/spec.js";
import { parseTableSize, threadCount } from "../../solver/resources.js";
import { Session } from "../../solver/session.js";
import { interruptibly } from "../interrupt.js";
import { notify } from "../terminal.js";

export async function run({
  redis,
  threads,
  table,
  ...game
}: GameOptions & { redis: string; threads?: number; table?: string }): Promise<void> {
  // Bad flags are reported now, not when the first solve comes.
  const spec = specOf(game);
  await loadGame(spec);
  threadCount(threads);
  if (table !== undefined) parseTableSize(table);
  const module = spec.kind === "module" ? spec : undefined;
  await interruptibly((signal) =>
    serve(redis, { module, open: (wanted) => Session.open(wanted, { threads, table }), notify, signal }),
  );
}
