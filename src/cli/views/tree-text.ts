// A tree as indented text.

import type { Tree, TreeNode } from "../../index.js";

const WINNER_WORDS: Record<TreeNode["winner"], string> = {
  first: "first player wins",
  second: "second player wins",
  draw: "draw",
  unknown: "unknown",
  "first-holds": "first player does not lose",
  "second-holds": "second player does not lose",
};

export function treeAsText({ game, nodes, roots }: Tree): string {
  const lines = [`${game} (* marks a best move)`];
  const shown = new Set<number>();
  const pending = roots.map((root) => ({ index: root, label: nodes[root].position, indent: "" })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { index, label, indent } = next;
    const { position, over, winner, moves } = nodes[index];
    const isRepeat = shown.has(index) && moves.length > 0;
    const note = isRepeat ? ` (as after ${position})` : over ? " (game over)" : "";
    lines.push(`${label}  ${WINNER_WORDS[winner]}${note}`);
    shown.add(index);
    for (const [fromLast, { move, to, best }] of (isRepeat ? [] : moves.toReversed()).entries()) {
      const [branch, trunk] = fromLast === 0 ? ["└─", "   "] : ["├─", "│  "];
      pending.push({ index: to, label: `${indent}${branch} ${move}${best ? "*" : " "}`, indent: indent + trunk });
    }
  }
  return lines.join("\n");
}
