// A tree as Graphviz DOT, or as SVG.

import escapeHtml from "escape-html";
import { ArbreError, type Position, type Tree, type TreeNode } from "../../../index.js";
import { distanceWords, legendOf, prunedNodesOf, pruningWords } from "./tree-text.js";

/** Blue and orange stay distinct to colour-blind readers, and each node also says its value in words. */
const LOOKS: Record<TreeNode["winner"], { fill: string; ink: string; words: string }> = {
  first: { fill: "#cfe3f7", ink: "#0b5394", words: "FIRST wins" },
  second: { fill: "#fde0c5", ink: "#a84300", words: "SECOND wins" },
  draw: { fill: "#e9e9e9", ink: "#444444", words: "draw" },
  unknown: { fill: "#ffffff", ink: "#777777", words: "unknown" },
  "first-holds": { fill: "#e6f0fa", ink: "#0b5394", words: "FIRST holds" },
  "second-holds": { fill: "#fdefe2", ink: "#a84300", words: "SECOND holds" },
};
const PRUNED = { fill: "#ffffff", ink: "#8a8a8a" };
const STONES: Record<string, string> = {
  x: `<font color="${LOOKS.first.ink}"><b>X</b></font>`,
  o: `<font color="${LOOKS.second.ink}"><b>O</b></font>`,
  ".": "",
};

/** Graphviz expands backslash escapes even in HTML labels, and XML allows no control characters. */
function asLabel(text: string): string {
  return escapeHtml(text.replace(/\p{Cc}/gu, " ")).replaceAll("\\", "\\\\") || " ";
}

function boardLabel(position: Position): string {
  if (!position.board) {
    const lines = position
      .draw()
      .split("\n")
      .map((line) => `${asLabel(line)}<br align="left"/>`);
    return `<font face="Courier">${lines.join("")}</font>`;
  }
  const cell = (symbol: string): string =>
    `<td width="17" height="17" fixedsize="true" bgcolor="white">${STONES[symbol]}</td>`;
  const width = Number.parseInt(position.size as string, 10);
  const gapAt = (column: number): string =>
    column > 0 && column % width === 0 ? '<td width="6" border="0"></td>' : "";
  const rows = position.board.map(
    (row) => `<tr>${row.map((symbol, column) => gapAt(column) + cell(symbol)).join("")}</tr>`,
  );
  return `<table border="0" cellborder="1" cellspacing="0" cellpadding="0" color="#999999">${rows.join("")}</table>`;
}

function nodeStatement(node: TreeNode, position: Position, isPruned: boolean): string {
  const { id, turn, over, winner, witness } = node;
  const { fill, ink, words } = { ...LOOKS[winner], ...(isPruned && PRUNED) };
  const [first, second] = position.board ? ["X", "O"] : ["1st", "2nd"];
  const caption = `<font color="${ink}"><b>${words.replace("FIRST", first).replace("SECOND", second)}${distanceWords(node)}</b></font>`;
  const stage = over ? "game over" : turn;
  const heading = `<font point-size="9" color="#444444">${isPruned ? "pruned" : stage}${witness ? ", by a pairing" : ""}</font>`;
  const rows = [heading, boardLabel(position), caption].map((row) => `<tr><td>${row}</td></tr>`);
  const label = `<table border="0" cellspacing="0" cellpadding="1">${rows.join("")}</table>`;
  return `  n${id} [fillcolor="${fill}" color="${ink}" label=<${label}>];`;
}

export function treeAsDot(tree: Tree, root: Position, sideways = false): string {
  const { game, roots, nodes } = tree;
  const [direction, ports] = sideways ? ["LR", "headport=w tailport=e"] : ["TB", "headport=n tailport=s"];
  const positions: Position[] = [];
  for (const id of roots) positions[id] = root;
  // Every node comes after one that leads to it.
  for (const { id, moves } of nodes) for (const { move, to } of moves) positions[to] ??= positions[id].play(move);
  const pruned = prunedNodesOf(tree);
  const edges = nodes.flatMap(({ moves }, from) =>
    moves.map(({ move, to, best }) => {
      const tried = best ? 'penwidth=2.2 color="#222222"' : 'style=dashed color="#888888" fontcolor="#666666"';
      const look = pruned.has(to) ? `style=dotted color="${PRUNED.ink}" fontcolor="${PRUNED.ink}"` : tried;
      // On its own line and near the child, a label is clear of the neighbouring lines.
      const label = `<table border="0" cellspacing="0" cellpadding="1" bgcolor="white"><tr><td>${asLabel(move)}</td></tr></table>`;
      return `  n${from} -> n${to} [headlabel=<${label}> ${look}];`;
    }),
  );
  const pruning = pruned.size > 0 ? `<br/>Dotted lines are pruned. ${pruningWords(tree)}` : "";
  const title = `<br/>${asLabel(game)}. Solid lines are best moves; dashed lines are the others.<br/>Here ${legendOf(tree)}.${pruning}`;
  return [
    "digraph tree {",
    `  graph [rankdir=${direction} bgcolor=white fontname=Helvetica fontsize=13 nodesep=0.15 ranksep=0.9 pad=0.2 ordering=out splines=line label=<${title}>];`,
    '  node [shape=box style="rounded,filled" margin="0.06,0.05" fontname=Helvetica fontsize=11];',
    `  edge [arrowhead=none fontname=Helvetica fontsize=12 ${ports} labelangle=0 labeldistance=3];`,
    ...nodes.map((node) => nodeStatement(node, positions[node.id], pruned.has(node.id))),
    ...edges,
    "}",
  ].join("\n");
}

export async function treeAsSvg(tree: Tree, root: Position, sideways?: boolean): Promise<string> {
  const { instance } = await import("@viz-js/viz");
  const graphviz = await instance();
  const dot = treeAsDot(tree, root, sideways);
  try {
    return graphviz.renderString(dot, { format: "svg" });
  } catch (cause) {
    // Its layout recurses, and runs out of stack or memory.
    const message = `Graphviz cannot lay out ${tree.nodes.length} nodes here: lower --depth, or write a .dot file`;
    throw new ArbreError("TOO_LARGE", message, { cause });
  }
}
