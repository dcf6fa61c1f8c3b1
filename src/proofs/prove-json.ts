import type { Goal } from "../coordinator/coordinator.js";
import { Search } from "../coordinator/search.js";
import { Budget } from "../engines/budget.js";
import { ArbreError, requireInteger } from "../errors.js";
import { movesOf, moveText, opponentOf, type Player, type State, stateAfter } from "../games/game.js";
import { keyOf } from "../games/identity.js";
import { storedRulesOf } from "../games/stored-rules.js";
import type { Position } from "../notation/position.js";
import { bestMoveAt, colourFrom } from "../search/colouring.js";
import { quickSolve } from "../search/quick-solve.js";
import { graphBytes } from "../solver/resources.js";
import type { Session } from "../solver/session.js";
import type { Settings } from "../solver/settings.js";
import { PROOF_FORMAT } from "../verifier/claim.js";
import { JSON_VERSION, type Proof, type ProofNode, type Strategy } from "../verifier/json-proof.js";
import { breathe } from "../waiting.js";

const DEFAULT_LIMIT = 2_000_000;
/** Below the most entries that a Map holds. */
const MAX_LIMIT = 16_000_000;

function stopped(): never {
  throw new ArbreError("CHECK_FAILED", "there is no proof: the search ended before it had one");
}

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
    const steps = colourFrom(game, search.subject, new Budget({}, () => !search.isStopped), graphBytes());
    let step = steps.next();
    for (; !step.done; step = steps.next()) await breathe();
    const valueAt = step.value ?? stopped();
    return async (state) => bestMoveAt(game, state, valueAt) ?? stopped();
  }
  // Most positions in a proof take less time to solve than to send to a worker.
  return async (state) =>
    quickSolve(game, engine, state, false, new Budget({ nodes: engine.taskNodes })).move ??
    (await coordinator.solve(state, goal, search)).move ??
    stopped();
}

export async function provePosition(
  session: Session,
  position: Position,
  settings: Settings,
  maxPositions = DEFAULT_LIMIT,
): Promise<Proof> {
  requireInteger("--max-positions", maxPositions, 1, MAX_LIMIT);
  const { game, coordinator } = session;
  const { state } = position;
  const goal = { ...settings.goal, weak: false };
  const search = new Search(state, settings.token);
  await search.excluding(session.pool.whenReady());
  return session.run(search, settings.limits, settings, async () => {
    const { bounds } = await coordinator.solve(state, { ...goal, weak: !game.cycles, valueOnly: true }, search);
    const { outcome } = session.valuation(state, bounds, true);
    if (outcome === "unknown") stopped();

    let positions = 0;
    const onNode = async (): Promise<void> => {
      if (++positions > maxPositions) {
        throw new ArbreError("TOO_LARGE", `the proof has more than ${maxPositions} positions: raise --max-positions`);
      }
      if (positions % 64 === 0) await breathe();
      if (search.isStopped) stopped();
    };
    const toMove = game.toMove(state);
    const bestMove = await bestMoves(session, outcome === "draw", goal, search);
    const strategies = [];
    for (const player of [toMove, opponentOf(toMove)]) {
      if (outcome === (player === toMove ? "loss" : "win")) continue;
      strategies.push(await new StrategyBuilder(session, player, bestMove, onNode).build(state));
    }
    return {
      format: PROOF_FORMAT,
      version: JSON_VERSION,
      rules: storedRulesOf(game),
      position: position.numberedFrom(1).text,
      toMove,
      outcome,
      strategies,
    };
  });
}
