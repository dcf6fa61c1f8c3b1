import { ArbreError } from "../../errors.js";
import { type BenchmarkReport, type Comparison, REPORT_VERSION, type Run, type Workload } from "./report.js";
import { costsOf, median } from "./statistics.js";

const MIN_REPEATS = 3;
/** A machine drifts by this much between two benchmarks, however tight each one's samples are. */
const DRIFT = 0.05;

function refuse(reason: string): never {
  throw new ArbreError("BAD_FILE", `the baseline ${reason}`);
}

function hasSamples(run: Run | null): boolean {
  return (
    Array.isArray(run?.samples) &&
    run.samples.length > 0 &&
    run.samples.every((sample) => sample?.seconds > 0 && sample.nodes >= 0)
  );
}

export function requireComparable(baseline: BenchmarkReport, workload: Workload): void {
  if (typeof baseline?.version !== "number" || !Array.isArray(baseline.runs))
    refuse("is not a benchmark's report, as JSON");
  if (baseline.version !== REPORT_VERSION)
    refuse(`has format version ${baseline.version}, and this arbre reads version ${REPORT_VERSION}`);
  if ([baseline.game, baseline.mode, baseline.weak, baseline.book, baseline.suite].some(Array.isArray))
    refuse("is damaged");
  if (!baseline.runs.every(hasSamples)) refuse("has a run without samples");
  for (const name of ["game", "mode", "weak", "book"] as const) {
    if (baseline[name] !== workload[name])
      refuse(`measured other work: its ${name} is ${baseline[name]}, not ${workload[name]}`);
  }
  if (baseline.fingerprint !== workload.fingerprint) refuse(`measured other positions (the suite ${baseline.suite})`);
}

/** A difference counts only if every sample of one run beats every sample of the other. */
export function compare(run: Run, baseline: BenchmarkReport): Comparison | undefined {
  const old = baseline.runs.find(
    ({ algorithm = "arbre", threads, split, tableBytes, size, simulated }) =>
      size === run.size &&
      simulated === run.simulated &&
      algorithm === (run.algorithm ?? "arbre") &&
      threads === run.threads &&
      split === run.split &&
      tableBytes === run.tableBytes,
  );
  if (!old) return undefined;
  const [now, then] = [run, old].map(({ samples }) => costsOf(samples, baseline.mode));
  const ratio = median(now) / median(then);
  if (Math.min(now.length, then.length) < MIN_REPEATS) return { ratio, verdict: "too few repeats to tell" };
  if (ratio < 1 - DRIFT && Math.max(...now) < Math.min(...then)) return { ratio, verdict: "faster" };
  if (ratio > 1 + DRIFT && Math.min(...now) > Math.max(...then)) return { ratio, verdict: "slower" };
  return { ratio, verdict: "within the noise" };
}
