import { setImmediate } from "node:timers/promises";
import type { Request } from "../coordinator/coordinator.js";
import { Tally } from "../coordinator/search.js";
import { Budget } from "../engines/budget.js";
import { ArbreError } from "../errors.js";
import { movesOf, moveText, opponentOf, type Player, type State, stateAfter } from "../games/game.js";
import { keyOf } from "../games/identity.js";
import { storedRulesOf } from "../games/stored-rules.js";
import { type Position, positionAt } from "../notation/position.js";
import { bestMoveAt, colourFrom } from "../search/colouring.js";
import { quickSolve } from "../search/quick-solve.js";
import type { Plan } from "../solver/options.js";
import type { Session } from "../solver/session.js";
import { PROOF_FORMAT, PROOF_VERSION, type Proof, type ProofNode, type Strategy } from "./proof.js";

export const DEFAULT_PROOF_LIMIT = 2_000_000;
/** Below the most entries that a Map holds. */
export const MAX_PROOF_LIMIT = 16_000_000;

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

function bestMoves(
  session: Session,
  root: State,
  isDraw: boolean,
  request: Request,
): (state: State) => Promise<number> {
  const { game, engine, coordinator } = session;
  if (game.cycles && isDraw) {
    const budget = Object.assign(new Budget(), { limit: Infinity });
    const valueAt = colourFrom(game, root, budget) ?? stopped();
    return async (state) => bestMoveAt(game, state, valueAt) ?? stopped();
  }
  // Most positions in a proof take less time to solve than to send to a worker.
  return async (state) =>
    quickSolve(game, engine, state, false, engine.taskNodes, new Budget()).move ??
    (await coordinator.solve(state, request)).move ??
    stopped();
}

export function provePosition(
  session: Session,
  { state, history }: Position,
  plan: Plan,
  maxPositions: number,
): Promise<Proof> {
  const { game, spec, coordinator } = session;
  return session.within({ ...plan, weak: false }, new Tally(), state, async (request) => {
    const { bounds } = await coordinator.solve(state, { ...request, weak: !game.cycles, valueOnly: true });
    const { outcome } = session.valuation(state, bounds, true);
    if (outcome === "unknown") stopped();

    let positions = 0;
    const onNode = async (): Promise<void> => {
      if (++positions > maxPositions) {
        throw new ArbreError("TOO_LARGE", `the proof has more than ${maxPositions} positions: raise --max-positions`);
      }
      if (positions % 64 === 0) await setImmediate();
      if (request.effort.isStopped) stopped();
    };
    const toMove = game.toMove(state);
    const bestMove = bestMoves(session, state, outcome === "draw", request);
    const strategies = [];
    for (const player of [toMove, opponentOf(toMove)]) {
      if (outcome === (player === toMove ? "loss" : "win")) continue;
      strategies.push(await new StrategyBuilder(session, player, bestMove, onNode).build(state));
    }
    return {
      format: PROOF_FORMAT,
      version: PROOF_VERSION,
      rules: storedRulesOf(spec),
      position: positionAt(game, state, history).text,
      toMove,
      outcome,
      strategies,
    };
  });
}
