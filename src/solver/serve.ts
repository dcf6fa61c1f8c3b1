import { ArbreError, refuseOption } from "../errors.js";
import { checked } from "../options.js";
import { chooseGame } from "../rules/games/load.js";
import { isModuleName } from "../rules/games/options.js";
import { areRulesOf, gameOfStored, isForModule, type StoredRules } from "../rules/games/stored-rules.js";
import { StopToken } from "../waiting.js";
import { host } from "./session/host.js";
import { SEARCH, type SolverOptions } from "./session/options.js";
import { tableBytesOf } from "./session/resources.js";
import { Session } from "./session/session.js";

export interface ServeOptions extends Omit<SolverOptions, "book" | "checkpoint" | "columnsFrom"> {
  redis: string;
  /** Ends the service. */
  signal?: AbortSignal;
}

/** Works for a cluster: on every built-in game, and on no module but the one that the option `game` names. */
export async function serve(options: ServeOptions): Promise<void> {
  const { redis, threads, table, onNotice = () => {} } = checked(SEARCH, options);
  if (redis === undefined) refuseOption("a worker needs `redis`");
  // Bad options are reported now, not when the first solve comes.
  const own = await chooseGame(options, host.modules);
  if (table !== undefined) tableBytesOf(table);

  const module = own.spec?.kind === "module" ? own.spec.location : undefined;
  async function open(rules: StoredRules): Promise<Session> {
    const isKnown = !isForModule(rules) || isModuleName(module);
    const game = isKnown && (await gameOfStored(rules, isForModule(rules) ? { game: module } : {}, "it", host.modules));
    if (!game || (isForModule(rules) && !areRulesOf(game, rules))) {
      throw new ArbreError("BAD_GAME", "this worker was not started with that module");
    }
    const session = await Session.open(game, { threads, table, isWorker: true });
    await session.pool.whenReady().catch(async (error: unknown) => {
      await session.close();
      throw error;
    });
    return session;
  }
  const cluster = await host.loadCluster();
  await StopToken.during(options.signal, (token) => cluster.serve(redis, open, onNotice, token));
}
