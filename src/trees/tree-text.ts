// A tree as indented text, or as JSON.

import type { Game } from "../games/game.js";
import type { Colour, Tree } from "./coloured-tree.js";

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
  function describe(index: number, label: string, indent: string): void {
    const { position, colour, edges } = nodes[index];
    const isRepeat = shown.has(index) && edges.length > 0;
    const note = isRepeat ? ` (as after ${position.text})` : game.result(position.state) ? " (game over)" : "";
    lines.push(`${label}  ${COLOUR_WORDS[colour]}${note}`);
    shown.add(index);
    for (const [rank, { move, to, best }] of (isRepeat ? [] : edges).entries()) {
      const isLast = rank === edges.length - 1;
      describe(to, `${indent}${isLast ? "└─" : "├─"} ${move}${best ? "*" : " "}`, `${indent}${isLast ? "   " : "│  "}`);
    }
  }
  for (const root of roots) describe(root, nodes[root].position.text, "");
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
