import * as v from "valibot";
import { ArbreError } from "../../errors.js";
import { checked, TEXTS } from "../../options.js";
import { expectedNodesOf } from "../../rules/games/line-game.js";
import { chooseGame, specOf } from "../../rules/games/load.js";
import { builtInSpecOf, isModuleName } from "../../rules/games/options.js";
import { host } from "../session/host.js";
import { type SearchOptions, type SolverOptions, searchSchemaOf } from "../session/options.js";
import type { Progress, Result } from "../session/result.js";
import { Solver } from "../solver.js";
import { type Combination, combinationsOf, gameOptionsOf, type SurveyGames } from "./plan.js";

export interface SurveyOptions
  extends SurveyGames,
    Pick<SolverOptions, "threads" | "table" | "redis" | "columnsFrom" | "onNotice">,
    Pick<SearchOptions, "weak" | "time" | "nodes" | "signal"> {
  /** A folder that gets a checkpoint for each game, from which the same survey resumes. */
  checkpoint?: string;
  /** Hears of the game that is being solved, and of how many are done. */
  onProgress?: (progress: Omit<Progress, "line"> & Combination & { done: number; total: number }) => void;
}

const SURVEY = searchSchemaOf({
  size: TEXTS,
  line: v.union([v.number(), v.array(v.number()), TEXTS], "a number, a list or text"),
  variant: TEXTS,
});

/** The value of a game's start, or why the game cannot be played. */
export type SurveyRow = Combination & ((Result & { error?: undefined }) | { error: string });

interface Entry {
  readonly combination: Combination;
  readonly expectedNodes: number;
  readonly error?: ArbreError;
}

async function entryFor(combination: Combination, name?: string): Promise<Entry> {
  const options = gameOptionsOf(combination, name);
  try {
    // A built-in game is not built yet: thousands of them would take minutes.
    const spec = isModuleName(name) ? specOf(await chooseGame(options, host.modules)) : builtInSpecOf(options);
    return { combination, expectedNodes: spec.kind === "line" ? expectedNodesOf(spec.rules) : 0 };
  } catch (error) {
    if (error instanceof ArbreError) return { combination, expectedNodes: 0, error };
    throw error;
  }
}

function checkpointFor(combination: Combination, { checkpoint, game = "connect4" }: SurveyOptions): string | undefined {
  const { size, line, variant, params = {} } = combination;
  const name = game.toLowerCase().replace(/.*[\\/]/, "");
  const own = Object.entries(params).map(([param, value]) => encodeURIComponent(`${param}=${value}`));
  const parts = [name, size, line && `line${line}`, variant, ...own];
  return checkpoint && `${checkpoint}/${parts.filter(Boolean).join("-")}.book`;
}

async function solveStart(
  combination: Combination,
  options: SurveyOptions,
  onProgress: SearchOptions["onProgress"],
): Promise<Result | { error: string }> {
  const { threads, table, redis, columnsFrom, onNotice, weak, time, nodes, signal } = options;
  const checkpoint = checkpointFor(combination, options);
  const solver = new Solver({
    ...gameOptionsOf(combination, options.game),
    threads,
    table,
    redis,
    columnsFrom,
    onNotice,
    checkpoint,
  });
  return solver
    .solve(undefined, { weak, time, nodes, signal, onProgress, suggests: false })
    .catch((error) => {
      // A module may break at one size or value, which must not cost the other rows.
      if (error instanceof ArbreError && error.code === "BAD_GAME")
        return { error: error.message.split("\n    at ")[0] };
      throw error;
    })
    .finally(() => solver.close());
}

export async function* survey(options: SurveyOptions = {}): AsyncGenerator<SurveyRow> {
  const entries: Entry[] = [];
  for (const combination of combinationsOf(checked(SURVEY, options)))
    entries.push(await entryFor(combination, options.game));
  // A module that gives no game at all is broken, which is not a result to show in a table.
  if (isModuleName(options.game) && entries.every(({ error }) => error)) throw entries[0].error;
  entries.sort((a, b) => a.expectedNodes - b.expectedNodes);
  if (options.checkpoint !== undefined) await host.storage.makeFolder(options.checkpoint);
  for (const [done, { combination, error }] of entries.entries()) {
    if (options.signal?.aborted) return;
    const onProgress = ({ line: _, ...progress }: Progress): void =>
      options.onProgress?.({ ...progress, ...combination, done, total: entries.length });
    const result = error ? { error: error.message } : await solveStart(combination, options, onProgress);
    yield { ...combination, ...result };
  }
}
