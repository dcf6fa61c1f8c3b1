import type { Limits } from "../../engines/budget.js";
import type { TextbookSearch } from "../../engines/textbook.js";
import { Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/whole-task.js";
import type { Position } from "../../rules/notation/position.js";
import { StopToken } from "../../waiting.js";
import type { Session } from "../session/session.js";
import type { Claimed } from "./referee.js";

const OUTCOMES_BY_SIGN = ["loss", "draw", "win"] as const;

/** Runs a textbook search on one of a solver's threads. */
export function textbookAnswer(
  { dispatcher }: Session,
  algorithm: TextbookSearch,
  { state, toMove }: Position,
  limits: Limits,
  signal?: AbortSignal,
): Promise<Claimed> {
  return StopToken.during(signal, async (token) => {
    const search = new Search(state, token);
    const task = { kind: "textbook", input: { search: algorithm, state }, limits } as const;
    const { value, visited = 0 } = (await search.within({}, () => runAlone(dispatcher, search, task))) ?? {};
    const outcome = value === undefined ? "unknown" : OUTCOMES_BY_SIGN[1 + (toMove === "first" ? value : -value)];
    return { toMove, outcome, exact: false, plies: null, score: null, nodes: search.nodes, visited };
  });
}
