// Builds a proof of version 1, depth first. It serves any game, and steers towards what it has proven already.

import { Budget } from "../../engines/budget.js";
import { quickSolve } from "../../engines/quick-solve.js";
import { bestMoveAt } from "../../engines/retrograde/analysis.js";
import { ArbreError, requireInteger } from "../../errors.js";
import { movesOf, moveText, type Player, type State, stateAfter } from "../../rules/games/game.js";
import { keyOf } from "../../rules/games/identity.js";
import { LineGame } from "../../rules/games/line-game.js";
import type { Position } from "../../rules/notation/position.js";
import { PROOF_FORMAT } from "../../verifier/claim.js";
import { JSON_VERSION, type Proof, type ProofNode, type Strategy } from "../../verifier/json-proof.js";
import { breathe } from "../../waiting.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { beginProof, buildStrategies, type Proving, retrogradeValues, stopped } from "./subject.js";

const DEFAULT_LIMIT = 2_000_000;
/** Below the most entries that a Map holds. */
const MAX_LIMIT = 16_000_000;

async function strategyOf(proving: Proving, player: Player, onNode: () => Promise<void>): Promise<Strategy> {
  const { session, search, settings, claim } = proving;
  const { game, engine, coordinator } = session;
  const valueAt = game.cycles && claim.outcome === "draw" ? await retrogradeValues(proving) : undefined;
  const nodes: ProofNode[] = [];
  const indices = new Map<string, number>();
  /** Positions whose strategy is whole. Steering towards one can never close a cycle. */
  const finished = new Set<number | undefined>();

  async function bestMove(state: State): Promise<number | undefined> {
    if (valueAt) return bestMoveAt(game, state, valueAt);
    // Most positions in a proof take less time to solve than to send to a worker.
    const { move } = quickSolve(game, engine, state, false, new Budget({ nodes: engine.taskNodes }));
    return move ?? (await coordinator.solve(state, { ...settings.goal, weak: false }, search)).move;
  }

  async function movesToCover(state: State): Promise<number[]> {
    if (game.result(state) !== undefined) return [];
    const moves = movesOf(game, state);
    if (game.toMove(state) !== player) return moves;
    // A move that ends the game, or leads to a position already proven, adds least to the proof.
    const shortcut =
      moves.find((move) => game.result(stateAfter(game, state, move)) === player) ??
      moves.find((move) => finished.has(indices.get(keyOf(game, stateAfter(game, state, move)))));
    return [shortcut ?? (await bestMove(state)) ?? stopped()];
  }

  async function nodeFor(state: State): Promise<number> {
    const key = keyOf(game, state);
    const known = indices.get(key);
    if (known !== undefined) return known;

    await onNode();
    const index = nodes.push([]) - 1;
    indices.set(key, index);
    for (const move of await movesToCover(state))
      nodes[index].push([moveText(game, state, move), await nodeFor(stateAfter(game, state, move))]);
    finished.add(index);
    return index;
  }

  await nodeFor(search.subject);
  return { player, nodes };
}

export async function proveAsJson(
  session: Session,
  position: Position,
  settings: Settings,
  maxPositions = DEFAULT_LIMIT,
): Promise<Proof> {
  requireInteger("`maxPositions`", maxPositions, 1, MAX_LIMIT);
  const remedy = session.game instanceof LineGame ? "`compact` makes a far smaller one" : "";
  const proving = await beginProof(session, position, settings);
  const { search, claim } = proving;
  // Such a proof has more positions than the search has nodes.
  if (remedy && search.nodes > maxPositions / 2) settings.notify(`the proof will probably be too large: ${remedy}`);
  let positions = 0;
  const onNode = async (): Promise<void> => {
    if (++positions > maxPositions) {
      const advice = `${remedy && `${remedy}, or `}raise \`maxPositions\``;
      throw new ArbreError("TOO_LARGE", `the proof has more than ${maxPositions} positions: ${advice}`);
    }
    if (positions % 64 === 0) await breathe();
    if (search.isStopped) stopped();
  };
  const strategies: Strategy[] = [];
  const build = async (prover: Player): Promise<void> =>
    void strategies.push(await strategyOf(proving, prover, onNode));
  await buildStrategies(proving, () => ({ positions }), build);
  return { format: PROOF_FORMAT, version: JSON_VERSION, ...claim, strategies };
}
