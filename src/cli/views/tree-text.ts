// A tree as indented text, or as JSON.

import type { Game } from "../../games/game.js";
import type { Colour, Tree } from "../../trees/coloured-tree.js";

export const COLOUR_WORDS: Record<Colour, string> = {
  first: "first player wins",
  second: "second player wins",
  draw: "draw",
  unknown: "unknown",
  "first-holds": "first player does not lose",
  "second-holds": "second player does not lose",
};

export function treeAsText(game: Game, { nodes, roots }: Tree): string {
  const lines = [`${game.name} (* marks a best move)`];
  const shown = new Set<number>();
  const pending = roots.map((root) => ({ index: root, label: nodes[root].position.text, indent: "" })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { index, label, indent } = next;
    const { position, colour, edges } = nodes[index];
    const isRepeat = shown.has(index) && edges.length > 0;
    const note = isRepeat ? ` (as after ${position.text})` : game.result(position.state) ? " (game over)" : "";
    lines.push(`${label}  ${COLOUR_WORDS[colour]}${note}`);
    shown.add(index);
    for (const [fromLast, { move, to, best }] of (isRepeat ? [] : edges.toReversed()).entries()) {
      const [branch, trunk] = fromLast === 0 ? ["└─", "   "] : ["├─", "│  "];
      pending.push({ index: to, label: `${indent}${branch} ${move}${best ? "*" : " "}`, indent: indent + trunk });
    }
  }
  return lines.join("\n");
}

export function treeAsJson(game: Game, { nodes, roots }: Tree): string {
  return JSON.stringify({
    version: 1,
    game: game.name,
    roots,
    nodes: nodes.map(({ position, colour, edges }, id) => ({
      id,
      position: position.text,
      toMove: game.toMove(position.state),
      over: game.result(position.state) !== undefined,
      winner: colour,
      moves: edges,
    })),
  });
}
