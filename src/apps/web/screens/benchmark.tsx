import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { benchmark } from "../../../browser.js";
import { counted, formatCount, formatRate, formatSeconds } from "../../views/words.js";
import { Action, Card, Choice, Failure } from "../parts/controls.js";
import { GamePicker } from "../parts/game-picker.js";
import { Verdict } from "../parts/verdict.js";
import { dropSolver, SHARES_MEMORY, TABLE } from "../solving/solver.js";
import { type Task, useTask } from "../solving/use-task.js";
import type { Page } from "../state/changes.js";
import { amend } from "../state/page.js";
import { isStandard, optionsOf, type Rules } from "../state/rules.js";

const SUITES = {
  quick: "Quick",
  midgame: "Midgame",
  opening: "Opening",
  empty: "The empty board",
  timed: "The empty board, for 2 s",
};
/** Any other game's suite would have to be drawn at random, which can take long and need not be hard. */
const FOR_ANY_GAME = ["timed", "empty"] as const;

const SPLITS = { adaptive: "Adaptive", root: "Root only", lazy: "Lazy SMP", ybw: "Young Brothers Wait" };

const TOO_BRIEF_SECONDS = 0.1;

interface Plan {
  readonly suite: keyof typeof SUITES;
  readonly repeat: number;
  readonly split: keyof typeof SPLITS;
}

interface Measurement {
  readonly passes?: { done: number; total: number };
  readonly rates: readonly number[];
  readonly fastest: number;
}

async function measure(rules: Rules, plan: Plan, { signal, report }: Task<Measurement>): Promise<void> {
  dropSolver();
  let state: Measurement = { rates: [], fastest: 1 };
  const add = (more: Partial<Measurement>): void => {
    state = { ...state, ...more };
    report(state);
  };
  const [{ chartOf }, { csvOf }] = await Promise.all([import("../../views/chart.js"), import("../../views/report.js")]);
  const figures = await benchmark({
    ...optionsOf(rules),
    ...(plan.suite === "timed" ? { time: "2s", repeat: plan.repeat } : plan),
    split: [plan.split],
    table: [TABLE],
    signal,
    onProgress: (passes) => add({ passes }),
    onThroughput: (rates) => add({ rates, fastest: Math.max(state.fastest, ...rates) }),
  });
  const asUrl = (type: string, text: string): string => `data:${type};charset=utf-8,${encodeURIComponent(text)}`;
  const [chart, csv] = [asUrl("image/svg+xml", chartOf(figures)), asUrl("text/csv", `${csvOf(figures)}\n`)];
  amend(() => ({ measured: { report: figures, chart, csv } }));
}

function Threads({ passes, rates = [], fastest }: Partial<Measurement>): JSX.Element {
  return (
    <Card title={passes ? `Pass ${passes.done + 1} of ${passes.total}` : "Warming up"}>
      <progress aria-label="Passes done" value={passes?.done ?? 0} max={passes?.total ?? 1} />
      <ol class="threads">
        {rates.map((rate, thread) => (
          <li key={thread}>
            <span>Thread {thread + 1}</span>
            <span class="bar" style={{ "--share": rate / (fastest ?? 1) }} />
            <span>{formatRate(rate)} nodes/s</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Results({ report, chart, csv }: NonNullable<Page["measured"]>): JSX.Element {
  const isThroughput = report.mode === "throughput";
  const [lone] = report.runs;
  const speedUpOf = ({ seconds, nodesPerSecond }: typeof lone): number =>
    (isThroughput ? nodesPerSecond / lone.nodesPerSecond : lone.seconds / seconds) || 1;
  return (
    <Card title={isThroughput ? "Throughput" : "Time to solve"}>
      <p class="note">
        {report.game} · suite: {report.suite} · split: {lone.split}.{" "}
        {isThroughput && "Each pass searched for up to 2 s, solved or not, and the speed-up is of nodes per second."}
        {lone.seconds < TOO_BRIEF_SECONDS && " This search is over too soon for more threads to help."}
      </p>
      <table>
        <thead>
          <tr>
            {["Threads", isThroughput ? "Nodes" : "Time", "Nodes/s", "Speed-up"].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {report.runs.map((run) => (
            <tr key={run.threads}>
              <th scope="row">{run.threads}</th>
              <td>{isThroughput ? formatCount(Math.round(run.nodes)) : formatSeconds(run.seconds)}</td>
              <td>{formatRate(run.nodesPerSecond)}</td>
              <td>{speedUpOf(run).toFixed(2)}×</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="chart">
        <a href={chart} download="arbre-benchmark.svg">
          <img src={chart} alt="Save this chart of speed-up and throughput against threads" />
        </a>
      </div>
      <div class="actions">
        <a class="action" href={csv} download="arbre-benchmark.csv">
          Save as CSV
        </a>
        <a class="action" href={chart} download="arbre-benchmark.svg">
          Save the chart
        </a>
      </div>
    </Card>
  );
}

export function BenchmarkScreen({ line, measured }: Page): JSX.Element {
  const { rules, position } = line;
  const [chosen, setPlan] = useState<Plan>({ suite: "quick", repeat: 3, split: "adaptive" });
  const suites: readonly Plan["suite"][] = isStandard(position)
    ? (Object.keys(SUITES) as Plan["suite"][])
    : FOR_ANY_GAME;
  const plan = suites.includes(chosen.suite) ? chosen : { ...chosen, suite: suites[0] };
  const [run, setRun] = useState({ count: 0, game: "" });
  const isWanted = run.game === position.game.name;
  const { state, isDone, error } = useTask<Measurement>(
    `${run.count} ${isWanted}`,
    (task) => measure(rules, plan, task),
    !isWanted,
  );
  const isRunning = isWanted && !isDone;
  const wasRunning = useRef(false);
  useLayoutEffect(() => {
    if (run.game && !isWanted) {
      setRun({ ...run, game: "" });
      if (wasRunning.current) amend(() => ({ notice: "the change of rules stopped the benchmark" }));
    }
    wasRunning.current = isRunning;
  });
  return (
    <>
      <section class="stage" aria-label="The benchmark">
        <Verdict headline={isRunning ? "Measuring" : "How fast is this device?"}>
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
            onChoose={(suite) => setPlan({ ...plan, suite })}
          />
          <Choice
            label="Split"
            items={Object.keys(SPLITS) as Plan["split"][]}
            chosen={plan.split}
            nameOf={(split) => SPLITS[split]}
            onChoose={(split) => setPlan({ ...plan, split })}
          />
          <Choice
            label="Repeats"
            items={[1, 3, 5, 9]}
            chosen={plan.repeat}
            onChoose={(repeat) => setPlan({ ...plan, repeat })}
          />
          <Action onClick={() => setRun({ count: run.count + 1, game: isRunning ? "" : position.game.name })}>
            {isRunning ? "Stop" : "Run"}
          </Action>
        </div>
        <Failure>{error}</Failure>
        {isRunning && <Threads {...state} />}
        {measured && !isRunning && <Results {...measured} />}
        <p class="note legend">
          Each pass starts from an empty table, and every answer is checked. Figures are medians. Other busy tabs and
          programs slow it down.
        </p>
      </section>
      <aside>
        <GamePicker line={line} />
      </aside>
    </>
  );
}
