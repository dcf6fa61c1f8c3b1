import { type Game, moveNamed, moveText, type State, stateAfter } from "../../rules/games/game.js";
import { proversOf, rootOf } from "../../verifier/claim.js";
import type { Proof, ProofNode, Strategy } from "../../verifier/json-proof.js";
import type { Place, Strategies } from "./strategy.js";

/** The longest line from each node of a strategy that has no cycle. A game may be too long for recursion. */
function longestLines(nodes: readonly ProofNode[]): number[] {
  const plies: number[] = new Array(nodes.length);
  for (const pending = [0]; pending.length > 0; ) {
    const index = pending[pending.length - 1];
    const unknown = nodes[index].filter(([, to]) => plies[to] === undefined);
    for (const [, to] of unknown) pending.push(to);
    if (unknown.length === 0)
      plies[pending.pop() as number] = nodes[index].reduce((most, [, to]) => Math.max(most, plies[to] + 1), 0);
  }
  return plies;
}

/** For a proof that has been checked. */
export function jsonStrategies(rules: Game, proof: Proof): Strategies {
  const game = rules.numberedFrom?.(1) ?? rules;
  return new Map(
    proversOf(proof).map((prover) => {
      const { nodes } = proof.strategies.find((strategy) => strategy?.player === prover) as Strategy;
      const plies = proof.outcome === "draw" ? undefined : longestLines(nodes);
      const placeAt = (index: number, state: State): Place => ({
        key: index,
        move:
          game.toMove(state) === prover && nodes[index].length > 0
            ? moveNamed(game, state, nodes[index][0][0])
            : undefined,
        plies: plies?.[index] ?? null,
        isPaired: false,
        after(move) {
          const [, to] = nodes[index].find(([text]) => text === moveText(game, state, move)) as ProofNode[number];
          return placeAt(to, stateAfter(game, state, move));
        },
      });
      return [prover, placeAt(0, rootOf(game, proof))];
    }),
  );
}
