import { readText } from "../../../hosts/files/text.js";
import { ArbreError, type BenchmarkOptions, type BenchmarkReport, benchmark } from "../../../index.js";
import { algorithmChartOf } from "../../views/algorithm-chart.js";
import { chartOf } from "../../views/chart.js";
import { comparesAlgorithms, csvOf } from "../../views/report.js";
import { interruptibly } from "../interrupt.js";
import { print } from "../output.js";
import { OutputFile } from "../output-file.js";
import { libraryOptions, withModule } from "../subject.js";
import { notify, statusLine } from "../terminal.js";
import { formatReport } from "../views/benchmark.js";
import { formatProgressBar } from "../views/progress-bar.js";

type Flags = Omit<BenchmarkOptions, "algorithm" | "baseline" | "split"> & {
  algorithm?: string[];
  split?: string[];
  baseline?: string;
  chart?: string;
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  verbose?: boolean;
  progress?: boolean;
};

const MAX_REPORT_LENGTH = 100e6;
const PATIENCE_MILLISECONDS = 20_000;

async function readBaseline(path: string): Promise<BenchmarkReport> {
  const text = await readText(path, MAX_REPORT_LENGTH);
  try {
    return JSON.parse(text);
  } catch {
    throw new ArbreError("BAD_FILE", `${path} is not JSON: save a baseline with bench --json`);
  }
}

export async function run(given: Flags): Promise<void> {
  // With several sizes, the library loads a module for each.
  const flags = given.size?.includes(",") ? given : await withModule(given);
  const chart = flags.chart === undefined ? undefined : new OutputFile(flags.chart);
  if (chart && !/\.svg$/i.test(chart.path)) notify(`the chart is SVG, whatever the name ${chart.path} says`);
  const baseline = flags.baseline === undefined ? undefined : await readBaseline(flags.baseline);
  const status = await statusLine(flags);
  const start = performance.now();
  const mayNeverEnd = flags.algorithm?.some((name) => name !== "arbre") && (flags.time ?? flags.nodes) === undefined;
  const advise = (): void => notify("a textbook search ends only on a small game: --time or --nodes sets a limit");
  if (mayNeverEnd) setTimeout(advise, PATIENCE_MILLISECONDS).unref();
  const report = await interruptibly((signal) =>
    benchmark({
      ...libraryOptions(flags),
      algorithm: flags.algorithm as BenchmarkOptions["algorithm"],
      split: flags.split as BenchmarkOptions["split"],
      baseline,
      signal,
      onProgress: ({ done, total, running }) =>
        status.show(formatProgressBar(done / total, (performance.now() - start) / 1000, running)),
    }),
  ).finally(status.clear);
  if (flags.json) print(JSON.stringify(report, null, 2));
  else print(flags.csv ? csvOf(report) : formatReport(report, flags));
  if (report.runs.some(({ contended }) => contended)) {
    notify("other programs took the processor, so these times are too long: close them, and run it again");
  }
  await chart?.write((comparesAlgorithms(report) ? algorithmChartOf : chartOf)(report));
}
