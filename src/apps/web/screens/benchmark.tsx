import type { JSX } from "preact";
import { SPLITS } from "../../../browser.js";
import { counted, formatRate } from "../../views/words.js";
import { Action, Card, Choice, Failure } from "../parts/controls.js";
import { GamePicker } from "../parts/game-picker.js";
import { Verdict } from "../parts/verdict.js";
import {
  choosePlan,
  type Measurement,
  type Plan,
  startBenchmark,
  stopBenchmark,
  useBenchmark,
  workloadOf,
} from "../solving/benchmark.js";
import { SHARES_MEMORY } from "../solving/solver.js";
import type { Page } from "../state/changes.js";
import { isStandard } from "../state/rules.js";
import { Results, wordsFor } from "./benchmark-results.js";

const SUITES: Record<Plan["suite"], string> = {
  quick: "Quick",
  midgame: "Midgame",
  opening: "Opening",
  empty: "The empty board",
  timed: "The empty board, for 2 s",
};
/** Any other game's suite would have to be drawn at random, which can take long and need not be hard. */
const FOR_ANY_GAME = ["timed", "empty"] as const;

function Threads({ game, passes, rates, fastest }: Measurement): JSX.Element {
  return (
    <Card title={passes ? `Pass ${passes.done + 1} of ${passes.total}` : "Warming up"}>
      <p class="note">{game}</p>
      <progress aria-label="Passes done" value={passes?.done ?? 0} max={passes?.total ?? 1} />
      <ol class="threads">
        {rates.map((rate, thread) => (
          <li key={thread}>
            <span>Thread {thread + 1}</span>
            <span class="bar" style={{ "--share": rate / fastest }} />
            <span>{formatRate(rate)} nodes/s</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}

/** In the other views, it says why their searches wait. */
export function BenchmarkNotice(): JSX.Element | null {
  return useBenchmark().running ? (
    <p class="notice" role="alert">
      The benchmark is still running, and other searches wait for it.{" "}
      <Action onClick={stopBenchmark}>Stop the benchmark</Action>
    </p>
  ) : null;
}

export function BenchmarkScreen({ line }: Page): JSX.Element {
  const { rules, position } = line;
  const { plan: chosen, running, results, error } = useBenchmark();
  const suites: readonly Plan["suite"][] = isStandard(position)
    ? (Object.keys(SUITES) as Plan["suite"][])
    : FOR_ANY_GAME;
  const plan = suites.includes(chosen.suite) ? chosen : { ...chosen, suite: suites[0] };
  return (
    <>
      <section class="stage" aria-label="The benchmark">
        <Verdict headline={running ? "Measuring" : "How fast is this device?"}>
          {SHARES_MEMORY
            ? `The same positions are searched on more and more of its ${counted(navigator.hardwareConcurrency, "core")}.`
            : "This host or browser does not let a page share memory between threads, so only one can be measured."}
        </Verdict>
        <div class="card choices">
          <Choice
            label="Positions"
            items={suites}
            chosen={plan.suite}
            nameOf={(suite) => SUITES[suite]}
            onChoose={(suite) => choosePlan({ ...plan, suite })}
          />
          <Choice
            label="Split"
            items={SPLITS}
            chosen={plan.split}
            nameOf={(split) => wordsFor(split).name}
            onChoose={(split) => choosePlan({ ...plan, split })}
          />
          <Choice
            label="Repeats"
            items={[1, 3, 5, 9]}
            chosen={plan.repeat}
            onChoose={(repeat) => choosePlan({ ...plan, repeat })}
          />
          <Action onClick={() => (running ? stopBenchmark() : startBenchmark(rules, plan))}>
            {running ? "Stop" : "Run"}
          </Action>
        </div>
        <Failure>{error}</Failure>
        {running && <Threads {...running} />}
        {results.map((measured) => (
          <Results key={workloadOf(measured.report)} {...measured} />
        ))}
        <p class="note legend">
          Each pass starts from an empty table, and every answer is checked. Figures are medians. Other busy tabs and
          programs slow it down.
        </p>
      </section>
      <aside>
        <Card title="Splits">
          <p class="note">A split is a way to share one search among threads. Run several to compare them.</p>
          {SPLITS.map(wordsFor).map(({ name, freeThread }) => (
            <p key={name} class="note">
              <b>{name}:</b> a free thread {freeThread}.
            </p>
          ))}
        </Card>
        <GamePicker line={line} />
      </aside>
    </>
  );
}
