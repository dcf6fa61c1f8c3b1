import bytes from "bytes";
import type { BenchmarkReport } from "../../../index.js";
import { CAUSES, comparesAlgorithms, describeMachine } from "../../views/report.js";
import { counted, formatCount, formatFields, formatRate, formatSeconds } from "../../views/words.js";
import { formatTable, markdownTable } from "./table.js";

type Run = BenchmarkReport["runs"][number];
type Column = [name: string, isShown: boolean, cell: (run: Run) => string];

const MODES = {
  solve: "one after another, each on all the threads",
  batch: "spread whole over the threads",
  throughput: "searched for throughput alone",
};

function percent(share: number): string {
  return `${Math.round(100 * share) + 0}%`;
}

function signedPercent(share: number): string {
  return `${share < 0 ? "-" : "+"}${percent(Math.abs(share))}`;
}

function columnsOf(report: BenchmarkReport, verbose: boolean): Column[] {
  const { runs, mode, repeats } = report;
  const varies = (name: keyof Run): boolean => runs.some((run) => run[name] !== runs[0][name]);
  const solves = mode !== "throughput";
  const realTime = solves ? "time to solve" : "time";
  const compares = comparesAlgorithms(report);
  const scales = !compares || varies("threads");
  /** A textbook search has one thread, and so nothing to gain. */
  const ifReal = (cell: (run: Run) => string) => (run: Run) => (run.visited === undefined ? cell(run) : "");
  return [
    ["size", varies("size"), (run) => run.size ?? ""],
    ["algorithm", compares, (run) => run.algorithm ?? ""],
    ["threads", true, (run) => `${run.oversubscribed ? "*" : ""}${run.threads}`],
    ["split", runs.some(({ split }) => split !== "adaptive"), (run) => run.split],
    ["table", varies("tableBytes"), (run) => bytes(run.tableBytes) ?? ""],
    [runs[0].simulated ? "simulated time" : realTime, true, (run) => formatSeconds(run.seconds)],
    ["spread", repeats > 1, (run) => `±${percent(run.spread)}`],
    ["nodes", true, (run) => formatCount(run.nodes)],
    ["visited", compares, (run) => formatCount(run.visited ?? "")],
    ["nodes/s", true, (run) => formatRate(run.nodesPerSecond)],
    [solves ? "speed-up" : "nodes/s gain", scales, ifReal((run) => `${run.speedup.toFixed(2)}x`)],
    ["efficiency", scales, ifReal((run) => percent(run.efficiency))],
    ["extra nodes", solves && scales, ifReal((run) => signedPercent(run.extraNodes ?? 0))],
    [
      "lost: extra/idle/slower",
      varies("threads"),
      ifReal(({ loss }) => CAUSES.map(([cause]) => percent(loss[cause]).padStart(4)).join(" ")),
    ],
    ["CPU time", verbose, (run) => formatSeconds(run.cpuSeconds)],
    ["idle/thread", verbose, (run) => formatSeconds(run.idleSeconds)],
    ["tasks", verbose, (run) => formatCount(run.tasks)],
    ["table hits", verbose, (run) => percent(run.tableHitRate)],
    ["peer/arbre", report.peer !== undefined, (run) => `${run.peerRatio?.toFixed(2)}x`],
    [
      "time against baseline",
      runs.some((run) => "baseline" in run),
      ({ baseline }) =>
        baseline ? `${signedPercent(baseline.ratio - 1)}, ${baseline.verdict}` : "not in the baseline",
    ],
  ];
}

/** The largest loss, for the most threads that each had a core. */
function largestLoss(runs: readonly Run[], fewest: number): string | undefined {
  const more = runs.filter(({ threads }) => threads > fewest).sort((a, b) => a.threads - b.threads);
  const most = more.findLast(({ oversubscribed }) => !oversubscribed) ?? more[0];
  const run = more.find(({ threads }) => threads === most.threads);
  if (!run) return undefined;
  const [cause, name] = CAUSES.reduce((a, b) => (run.loss[b[0]] > run.loss[a[0]] ? b : a));
  const where = `On ${run.threads} threads${more.some(({ split }) => split !== run.split) ? `, with the ${run.split} split,` : ""}`;
  if (run.loss[cause] < 0.005) return `${where} nothing is lost.`;
  return `${where} the largest loss is ${name}: ${percent(run.loss[cause])} of the threads' time.`;
}

/** Markdown would run plain lines together, and take the star of a footnote for a bullet. */
function markdownList(text: string): string {
  return text.replace(/^\* /gm, "\\* ").replace(/^/gm, "- ");
}

export function formatReport(report: BenchmarkReport, { verbose = false, markdown = false }): string {
  const { runs, peer } = report;
  const columns = columnsOf(report, verbose).filter(([, isShown]) => isShown);
  const startups = new Map(runs.map((run) => [run.threads, run.startupSeconds]));
  const fewest = Math.min(...startups.keys());
  const heading = formatFields([
    ["Machine", describeMachine(report)],
    ["Game", `${report.game}${report.weak ? " (outcomes only)" : ""}`],
    ["Suite", `${report.suite}: ${counted(report.positions, "position")}, ${MODES[report.mode]}`],
    ["Table", [...new Set(runs.map((run) => bytes(run.tableBytes)))].join(", ")],
    ["Book", report.book ?? undefined],
    ["Repeats", `${report.repeats}, from a cleared table; figures are medians`],
  ]);
  const notes = [
    comparesAlgorithms(report) && "A node is a position whose moves are tried. Visited counts finished games too.",
    runs[0].simulated &&
      "Simulated: times and speed-ups are those of a core for each thread, with no thread slowing another.",
    largestLoss(runs, fewest),
    runs.some((run) => run.oversubscribed) && "* More threads than cores: only the nodes say how it would scale.",
    fewest > 1 && `Ratios are against ${fewest} threads.`,
    `Pool start-up, not included: ${[...startups].map(([threads, seconds]) => `${formatSeconds(seconds)} for ${counted(threads, "thread")}`).join(", ")}.`,
    peer &&
      `The peer took ${formatSeconds(peer.seconds)} ±${percent(peer.spread)}, its start-up of ${formatSeconds(peer.startupSeconds)} not included. Its scores agree.`,
  ];
  const table = (markdown ? markdownTable : formatTable)(
    columns.map(([name]) => name),
    runs.map((run) => columns.map(([, , cell]) => cell(run))),
  );
  const [above, below] = [heading, notes.filter(Boolean).join("\n")].map((text) =>
    markdown ? markdownList(text) : text,
  );
  return [above, table, below].join("\n\n");
}
