import { Budget } from "../../engines/budget.js";
import { bestMoveAt } from "../../engines/colouring/colouring.js";
import { quickSolve } from "../../engines/quick-solve.js";
import { ArbreError, requireInteger } from "../../errors.js";
import type { Goal } from "../../parallel/coordinator/coordinator.js";
import { Search } from "../../parallel/coordinator/search.js";
import { movesOf, moveText, type Player, type State, stateAfter } from "../../rules/games/game.js";
import { keyOf } from "../../rules/games/identity.js";
import { LineGame } from "../../rules/games/line-game.js";
import type { Position } from "../../rules/notation/position.js";
import { PROOF_FORMAT, proversOf } from "../../verifier/claim.js";
import { JSON_VERSION, type Proof, type ProofNode, type Strategy } from "../../verifier/json-proof.js";
import { breathe } from "../../waiting.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { colouredValues, findClaim, stopped } from "./subject.js";

const DEFAULT_LIMIT = 2_000_000;
/** Below the most entries that a Map holds. */
const MAX_LIMIT = 16_000_000;

class StrategyBuilder {
  private readonly nodes: ProofNode[] = [];
  private readonly indices = new Map<string, number>();
  /** Nodes whose strategy is whole. Steering towards one can never close a cycle. */
  private readonly finished = new Set<number>();

  constructor(
    private readonly session: Session,
    private readonly player: Player,
    private readonly bestMove: (state: State) => Promise<number>,
    private readonly onNode: () => Promise<void>,
  ) {}

  async build(root: State): Promise<Strategy> {
    await this.nodeFor(root);
    return { player: this.player, nodes: this.nodes };
  }

  private async nodeFor(state: State): Promise<number> {
    const { game } = this.session;
    const key = keyOf(game, state);
    const known = this.indices.get(key);
    if (known !== undefined) return known;

    await this.onNode();
    const edges: ProofNode = [];
    const index = this.nodes.push(edges) - 1;
    this.indices.set(key, index);
    for (const move of await this.movesToCover(state)) {
      edges.push([moveText(game, state, move), await this.nodeFor(stateAfter(game, state, move))]);
    }
    this.finished.add(index);
    return index;
  }

  private async movesToCover(state: State): Promise<number[]> {
    const { game } = this.session;
    if (game.result(state) !== undefined) return [];
    const moves = movesOf(game, state);
    if (game.toMove(state) !== this.player) return moves;
    // A move that ends the game, or leads to a position already proven, adds least to the proof.
    const shortcut =
      moves.find((move) => game.result(stateAfter(game, state, move)) === this.player) ??
      moves.find((move) => this.finished.has(this.indices.get(keyOf(game, stateAfter(game, state, move))) ?? -1));
    return [shortcut ?? (await this.bestMove(state))];
  }
}

async function bestMoves(
  session: Session,
  isDraw: boolean,
  goal: Goal,
  search: Search,
): Promise<(state: State) => Promise<number>> {
  const { game, engine, coordinator } = session;
  if (game.cycles && isDraw) {
    const valueAt = await colouredValues(session, search);
    return async (state) => bestMoveAt(game, state, valueAt) ?? stopped();
  }
  // Most positions in a proof take less time to solve than to send to a worker.
  return async (state) =>
    quickSolve(game, engine, state, false, new Budget({ nodes: engine.taskNodes })).move ??
    (await coordinator.solve(state, goal, search)).move ??
    stopped();
}

export async function proveAsJson(
  session: Session,
  position: Position,
  settings: Settings,
  maxPositions = DEFAULT_LIMIT,
): Promise<Proof> {
  requireInteger("--max-positions", maxPositions, 1, MAX_LIMIT);
  const search = new Search(position.state, settings.token);
  const remedy = session.game instanceof LineGame ? "prove --compact makes a far smaller one" : "";
  await search.excluding(session.pool.whenReady());
  return session.run(search, settings.limits, settings, async () => {
    const { claim } = await findClaim(session, position, settings, search);
    // Such a proof has more positions than the search has nodes.
    if (remedy && search.nodes > maxPositions / 2) settings.notify(`the proof will probably be too large: ${remedy}`);
    let positions = 0;
    const onNode = async (): Promise<void> => {
      if (++positions > maxPositions) {
        const advice = `${remedy && `${remedy}, or `}raise --max-positions`;
        throw new ArbreError("TOO_LARGE", `the proof has more than ${maxPositions} positions: ${advice}`);
      }
      if (positions % 64 === 0) await breathe();
      if (search.isStopped) stopped();
    };
    const bestMove = await bestMoves(session, claim.outcome === "draw", { ...settings.goal, weak: false }, search);
    const strategies = [];
    for (const player of proversOf(claim))
      strategies.push(await new StrategyBuilder(session, player, bestMove, onNode).build(position.state));
    return { format: PROOF_FORMAT, version: JSON_VERSION, ...claim, strategies };
  });
}
