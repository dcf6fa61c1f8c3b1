import type { Limits } from "../../engines/budget.js";
import type { TextbookSearch } from "../../engines/textbook.js";
import { Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/unsplit-task.js";
import type { Position } from "../../rules/notation/position.js";
import { outcomeOf } from "../../rules/values/outcome.js";
import { exactly } from "../../rules/values/value.js";
import { StopToken } from "../../waiting.js";
import type { Session } from "../session/session.js";
import type { Claimed } from "./referee.js";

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
    const wanted = { search: algorithm, state };
    const answer = await search.within({}, () => runAlone(dispatcher, search, "textbook", wanted, limits));
    const { value, visited = 0 } = answer ?? {};
    const outcome = value === undefined ? "unknown" : outcomeOf(exactly(toMove === "first" ? value : -value));
    return { toMove, outcome, exact: false, plies: null, score: null, nodes: search.nodes, visited };
  });
}
