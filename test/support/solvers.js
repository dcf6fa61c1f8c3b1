import { Solver } from "../../dist/src/index.js";

export async function withSolver(options, use) {
  const solver = new Solver({ threads: 2, table: "4MB", ...options });
  try {
    return await use(solver);
  } finally {
    await solver.close();
  }
}

export function solve(options, position, searchOptions) {
  return withSolver(options, (solver) => solver.solve(position, searchOptions));
}

export async function collect(results) {
  const all = [];
  for await (const result of results) all.push(result);
  return all;
}
