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

/** How soon a win comes, or by how much, as words that follow "wins". A proof knows only the longest that its strategy takes. */
export function distanceWords({ plies, margin, turn }: TreeNode): string {
  if (margin) return ` by ${Math.abs(margin)}`;
  return plies ? ` ${turn === "OR" || turn === "AND" ? "within" : "in"} ${plies}` : "";
}

export function legendOf({ nodes }: Tree): string {
  const isProof = nodes[0].turn === "OR" || nodes[0].turn === "AND";
  const turns = isProof
    ? "the prover moves at OR, the opponent at AND"
    : "the first player moves at MAX, the second at MIN";
  return nodes[0].margin === undefined ? `${turns}; distances are in plies` : turns;
}

/** The nodes that only pruned moves lead to. */
export function prunedNodesOf({ nodes }: Tree): Set<number> {
  return new Set(nodes.flatMap(({ moves }) => moves.filter(({ pruned }) => pruned).map(({ to }) => to)));
}

export function pruningWords(tree: Tree): string {
  const { size } = prunedNodesOf(tree);
  return size > 0 ? `Alpha-beta visits ${tree.nodes.length - size} of these ${tree.nodes.length} positions.` : "";
}

export function treeAsText(tree: Tree): string {
  const { game, nodes, roots } = tree;
  const lines = [`${game} (* marks a best move; ${legendOf(tree)})`];
  const pruned = prunedNodesOf(tree);
  const shown = new Set<number>();
  const pending = roots.map((root) => ({ index: root, label: nodes[root].position, indent: "" })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { index, label, indent } = next;
    const { position, turn, over, winner, witness, moves } = nodes[index];
    const isRepeat = shown.has(index) && moves.length > 0;
    let note = "";
    if (isRepeat) note = ` (as after ${position})`;
    else if (over) note = " (game over)";
    else if (witness) note = " (by a pairing)";
    const value = `${WINNER_WORDS[winner]}${distanceWords(nodes[index])}${over ? "" : ` [${turn}]`}`;
    lines.push(`${label}  ${value}${note}${pruned.has(index) ? " (pruned)" : ""}`);
    shown.add(index);
    for (const [fromLast, { move, to, best }] of (isRepeat ? [] : moves.toReversed()).entries()) {
      const [branch, trunk] = fromLast === 0 ? ["└─", "   "] : ["├─", "│  "];
      pending.push({ index: to, label: `${indent}${branch} ${move}${best ? "*" : " "}`, indent: indent + trunk });
    }
  }
  return [...lines, pruningWords(tree)].join("\n").trimEnd();
}
