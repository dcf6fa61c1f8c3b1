// How a solve stands, for those who watch it: the line that it is in, and the time that it has left.

import { isOutcomeKnown, isSolved } from "../../engines/next-bound.js";
import { type Game, type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import type { Agenda } from "./agenda.js";
import { nodesLeftUnder } from "./estimate.js";
import type { Graph } from "./graph.js";
import { cutOffChances } from "./priority.js";
import type { Question } from "./question.js";
import type { Estimate, Outlook, Search } from "./search.js";

/** What a second test of the outcome costs, as a share of the first, which has left much of its work in the table. */
const SECOND_TEST = 0.4;
/** How many times too high or too low an estimate commonly is: at the least, and more by this power of how far it reaches. */
const ROUGHNESS = { least: 4.5, growth: 0.15 };

/** Until a test's moves are ranked, its work is advice. A board costs about this many times its adviser's. */
const BEYOND_ADVICE = 10;
/** How many times rougher still the predictor's bare guess is. */
const UNTRIED_ROUGHNESS = 40;

/** What the tests after the present one will cost, as a multiple of all the nodes spent by its end. */
function laterTests({ bounds, weak }: Agenda, root: Question): number {
  const isWideOpen = bounds.min < 0 && bounds.max > 0;
  if (!weak) return isOutcomeKnown(bounds) ? 0.1 : isWideOpen ? 1 : SECOND_TEST;
  if (!isWideOpen) return 0;
  // The outcome takes a second test only if there is no win, or if there is a draw at least.
  const passes = cutOffChances()({ move: 0, turnPasses: false, to: root }, 0);
  return SECOND_TEST * (root.bound > 0 ? 1 - passes : passes);
}

function secondsLeft(agenda: Agenda, search: Search): Estimate | undefined {
  const { main: root, nodes } = agenda;
  if (isSolved(agenda.bounds, agenda.weak)) return { min: 0, likely: 0, max: 0 };
  if (!root || search.liveNodes === 0 || !(root.branches || root.expectedNodes)) return undefined;
  const rest = Math.max(nodesLeftUnder(root), root.branches ? 0 : BEYOND_ADVICE * (search.liveNodes - nodes));
  const left = rest + laterTests(agenda, root) * (nodes + rest);
  const likely = (left * search.seconds) / search.liveNodes;
  const roughness =
    ROUGHNESS.least * (root.branches ? (1 + left / (1 + root.nodes)) ** ROUGHNESS.growth : UNTRIED_ROUGHNESS);
  return { min: likely / roughness, likely, max: likely * roughness };
}

/** A question may hold an image of the position that the line has come to, so each move is found by where it leads. */
function lineUnder(game: Game, state: State, question?: Question): number[] {
  const [first] = question?.openBranches ?? [];
  if (!first) return [];
  const key = symmetricKeyOf(game, first.to.state);
  const leadsThere = (move: number): boolean => symmetricKeyOf(game, stateAfter(game, state, move)) === key;
  const moves = game.moves(state).filter(leadsThere);
  const move = moves.includes(first.move) ? first.move : moves.at(0);
  return move === undefined ? [] : [move, ...lineUnder(game, stateAfter(game, state, move), first.to)];
}

export function outlookOf(graph: Graph, agenda: Agenda, search: Search): Outlook {
  return {
    // Nothing tells how deep a game with cycles must be searched.
    secondsLeft: () => (graph.game.cycles ? undefined : secondsLeft(agenda, search)),
    line: () => lineUnder(graph.game, graph.state, agenda.latest),
    moves: graph.moves,
    nodes: () => agenda.nodes,
  };
}
