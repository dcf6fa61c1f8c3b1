import type { JSX } from "preact";
import { counted, formatCount, formatRate, formatSeconds } from "../../views/words.js";
import { Card } from "../parts/controls.js";
import type { Measured, Split } from "../solving/benchmark.js";

const SPLIT_WORDS: Record<string, { name: string; freeThread: string }> = {
  adaptive: { name: "Adaptive", freeThread: "takes the search likeliest to be needed, or joins a thread in it" },
  root: { name: "Root only", freeThread: "takes a whole move of the root" },
  lazy: { name: "Lazy SMP", freeThread: "searches the same position as the others, in a slightly different order" },
  ybw: { name: "Young Brothers Wait", freeThread: "takes a later move only once the first has been searched" },
};

/** A split that someone has added needs no words here. */
export function wordsFor(split: Split): { name: string; freeThread: string } {
  return SPLIT_WORDS[split] ?? { name: split, freeThread: "takes what this split chooses" };
}

const TOO_BRIEF_SECONDS = 0.1;

export function Results({ report, chart, csv }: Measured): JSX.Element {
  const { runs } = report;
  const isThroughput = report.mode === "throughput";
  const columns = ["Threads", isThroughput ? "Nodes" : "Time", "Nodes/s", "Speed-up"];
  const rowOf = (run: (typeof runs)[number]): JSX.Element => (
    <tr key={run.threads}>
      <th scope="row">{run.threads}</th>
      <td>{isThroughput ? formatCount(Math.round(run.nodes)) : formatSeconds(run.seconds)}</td>
      <td>{formatRate(run.nodesPerSecond)}</td>
      <td>{run.speedup.toFixed(2)}×</td>
    </tr>
  );
  return (
    <Card title={isThroughput ? "Throughput" : "Time to solve"}>
      <p class="note">
        {report.game} · suite: {report.suite} · {counted(report.repeats, "repeat")}.{" "}
        {isThroughput && "Each pass searched for up to 2 s, solved or not, and the speed-up is of nodes per second."}
        {runs[0].seconds < TOO_BRIEF_SECONDS && " This search is over too soon for more threads to help."}
      </p>
      <table>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        {[...new Set(runs.map(({ split }) => split))].map((split) => (
          <tbody key={split}>
            <tr>
              <th scope="rowgroup" colSpan={columns.length}>
                {wordsFor(split).name}
              </th>
            </tr>
            {runs.filter((run) => run.split === split).map(rowOf)}
          </tbody>
        ))}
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
