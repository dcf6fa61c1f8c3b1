// Checks a proof of version 1 from the rules alone.

import { type Game, moveNamed, moveText, type Player, type State, stateAfter } from "../rules/games/game.js";
import { faultOfResult, flaw, flawAfter, proversOf, rootOf } from "./claim.js";
import type { Proof, ProofNode } from "./json-proof.js";

class StrategyCheck {
  /** The position of each node that has been reached. */
  private readonly states = new Map<number, string>();
  /** The nodes from the root to the one being checked, and the moves between them. */
  private readonly path: { index: number; state: State; edges: ProofNode; next: number }[] = [];
  private readonly onPath = new Set<number>();
  /** With the columns numbered as in a file. */
  private readonly game: Game;

  constructor(
    private readonly asShown: Game,
    private readonly nodes: readonly ProofNode[],
    private readonly player: Player,
    private readonly mustWin: boolean,
  ) {
    this.game = asShown.numberedFrom?.(1) ?? asShown;
  }

  /** Returns the number of positions checked. */
  run(root: State): number {
    const { game, path } = this;
    this.enter(0, root);
    while (path.length > 0) {
      const step = path[path.length - 1];
      if (step.next === step.edges.length) {
        this.onPath.delete(step.index);
        path.pop();
        continue;
      }
      const [text, to] = step.edges[step.next++];
      const move = moveNamed(game, step.state, text);
      if (move === undefined) this.fail("the last move is not legal");
      this.enter(to, stateAfter(game, step.state, move));
    }
    return this.states.size;
  }

  private enter(index: number, state: State): void {
    const edges = Number.isInteger(index) ? this.nodes[index] : undefined;
    if (!Array.isArray(edges) || !edges.every(Array.isArray)) this.fail(`there is no valid node ${index}`);
    const content = Array.from(this.game.key?.(state) ?? state).join();
    const known = this.states.get(index);
    if (known !== undefined) {
      if (known !== content) this.fail(`node ${index} stands for two different positions`);
      if (this.mustWin && this.onPath.has(index)) this.fail("play repeats, which is no win");
      return;
    }
    this.checkMoves(state, edges);
    this.states.set(index, content);
    this.onPath.add(index);
    this.path.push({ index, state, edges, next: 0 });
  }

  private checkMoves(state: State, edges: ProofNode): void {
    const { game, player } = this;
    const result = game.result(state);
    if (result !== undefined) {
      const fault = faultOfResult(result, player, this.mustWin);
      if (fault) this.fail(fault);
      if (edges.length > 0) this.fail("the game is over, but moves follow");
    } else if (game.toMove(state) === player) {
      if (edges.length !== 1) this.fail(`the strategy must give one move, and gives ${edges.length}`);
    } else {
      const replies = game.moves(state).map((move) => moveText(game, state, move));
      if (replies.length === 0 || new Set(replies).size < replies.length)
        this.fail("the game's own moves are missing or share a name");
      const missing = game.moves(state).find((_, rank) => !edges.some(([text]) => text === replies[rank]));
      if (missing !== undefined) this.fail(`the reply ${moveText(this.asShown, state, missing)} is not answered`);
    }
  }

  private fail(reason: string): never {
    const moves = this.path.map(({ state, edges, next }) => {
      const [text] = edges[next - 1];
      const move = moveNamed(this.game, state, text);
      if (move !== undefined) return moveText(this.asShown, state, move);
      return typeof text === "string" ? text : "?";
    });
    return flawAfter(this.asShown, this.player, moves, reason);
  }
}

/** Returns the number of positions checked, or throws at the first flaw. */
export function checkJson(game: Game, proof: Proof): number {
  const { outcome, strategies } = proof;
  const state = rootOf(game, proof);
  let positions = 0;
  for (const player of proversOf(proof)) {
    const nodes = Array.isArray(strategies) && strategies.find((strategy) => strategy?.player === player)?.nodes;
    if (!Array.isArray(nodes)) flaw(`a ${outcome} takes a strategy for the ${player} player, and there is none`);
    positions += new StrategyCheck(game, nodes, player, outcome !== "draw").run(state);
  }
  return positions;
}
