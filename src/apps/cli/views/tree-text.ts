// A tree as indented text.

import type { Tree, TreeNode } from "../../../index.js";

const WINNER_WORDS: Record<TreeNode["winner"], string> = {
  first: "first player wins",
  second: "second player wins",
  draw: "draw",
  unknown: "unknown",
  "first-holds": "first player does not lose",
  "second-holds": "second player does not lose",
};

/** How soon a win comes, as words that follow "wins". A proof knows only the longest that its strategy takes. */
export function distanceWords({ plies, turn }: TreeNode): string {
  return plies ? ` ${turn === "OR" || turn === "AND" ? "within" : "in"} ${plies}` : "";
}

export function legendOf({ nodes }: Tree): string {
  const isProof = nodes[0].turn === "OR" || nodes[0].turn === "AND";
  const turns = isProof
    ? "the prover moves at OR, the opponent at AND"
    : "the first player moves at MAX, the second at MIN";
  return `${turns}; distances are in plies`;
}

export function treeAsText(tree: Tree): string {
  const { game, nodes, roots } = tree;
  const lines = [`${game} (* marks a best move; ${legendOf(tree)})`];
  const shown = new Set<number>();
  const pending = roots.map((root) => ({ index: root, label: nodes[root].position, indent: "" })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { index, label, indent } = next;
    const { position, turn, over, winner, witness, moves } = nodes[index];
    const isRepeat = shown.has(index) && moves.length > 0;
    const note = isRepeat ? ` (as after ${position})` : over ? " (game over)" : witness ? " (by a pairing)" : "";
    lines.push(`${label}  ${WINNER_WORDS[winner]}${distanceWords(nodes[index])}${over ? "" : ` [${turn}]`}${note}`);
    shown.add(index);
    for (const [fromLast, { move, to, best }] of (isRepeat ? [] : moves.toReversed()).entries()) {
      const [branch, trunk] = fromLast === 0 ? ["└─", "   "] : ["├─", "│  "];
      pending.push({ index: to, label: `${indent}${branch} ${move}${best ? "*" : " "}`, indent: indent + trunk });
    }
  }
  return lines.join("\n");
}
