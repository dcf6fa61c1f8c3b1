// The graph's choice of the next job, on orders that are given by hand.

import { expect, test } from "vitest";
import { openEngine } from "../../dist/src/engines/shared-engine.js";
import { Position } from "../../dist/src/index.js";
import { Graph } from "../../dist/src/parallel/coordinator/graph.js";
import { mostNeeded } from "../../dist/src/parallel/coordinator/priority.js";
import { WIN } from "../../dist/src/rules/values/value.js";
import { Outlook } from "../../dist/src/solver/session/outlook.js";
import { engineMemory } from "../support/engines.js";

const position = Position.parse("12");
const { game } = position;
const [WON, LOST] = [
  { min: 1, max: WIN },
  { min: -WIN, max: -1 },
];

function newGraph(...tried) {
  const engine = openEngine(game, engineMemory(game, 1, 2 ** 16), 0);
  const graph = new Graph(
    { game, engine },
    position.state,
    tried.map((text) => Position.parse(text).state),
  );
  return { graph, root: graph.rootFor(1) };
}

/** The columns in order, of which the first has a chance of its own. */
function order(chance, others = 0.05, moves = [0, 1, 2, 3, 4, 5, 6]) {
  return moves.map((move, rank) => ({ move, chance: rank === 0 ? chance : others, nodes: 1000 }));
}

const childOf = (node, move) => node.branches.find((branch) => branch.move === move).to;
const occupy = (node) => node.tasks.add(() => {});

test("a lone thread takes the first move, and the next once that has failed", () => {
  const { graph, root } = newGraph();
  expect(mostNeeded(root, false)).toBe(root);
  graph.split(root, order(0.5));
  expect(mostNeeded(root, false)).toBe(childOf(root, 0));
  graph.learn(childOf(root, 0), WON);
  expect(mostNeeded(root, false)).toBe(childOf(root, 1));
});

test("a second thread takes a reply that must be refuted too, and not a move that is probably needless", () => {
  const { graph, root } = newGraph();
  graph.split(root, order(0.9));
  const first = childOf(root, 0);
  graph.split(first, order(0.01, 0.01));
  occupy(childOf(first, 0));
  expect(mostNeeded(root, false)).toBe(childOf(first, 1));
});

test("where threads can share a node, the second joins the first on a move that will probably pass", () => {
  const { graph, root } = newGraph();
  graph.split(root, order(0.9));
  occupy(childOf(root, 0));
  expect([mostNeeded(root, true), mostNeeded(root, false)].map(({ key }) => key)).toEqual(
    [0, 1].map((move) => childOf(root, move).key),
  );
});

test.each([
  ["keeps to its move, though another looks a little better", 0.55, 0],
  ["leaves a move that is going badly", 0.9, 3],
])("a node that has grown costly is ordered again, and %s", (_name, chance, move) => {
  const { graph, root } = newGraph();
  graph.split(root, order(0.5));
  const outlook = new Outlook(graph);
  graph.listeners.push(outlook);
  graph.charge(childOf(root, 0), 1e9);
  expect(mostNeeded(root, false)).toBe(root);
  graph.reorder(root, order(chance, 0.5, [3, 0, 1, 2, 4, 5, 6]));
  expect(mostNeeded(root, false)).toBe(childOf(root, move));
  expect(outlook.nodesByMove.get(0)).toBe(1e9);
});

test("a line that the user gave comes first, however it goes", () => {
  const { graph, root } = newGraph("124", "1246");
  graph.split(root, order(0.99));
  graph.reorder(root, order(0.99));
  graph.split(childOf(root, 3), order(0.99));
  expect(mostNeeded(root, false)).toBe(childOf(childOf(root, 3), 5));
});

test("a search that was left off keeps its work, and a settled one names its move", () => {
  const { graph, root } = newGraph();
  graph.split(root, order(0.5));
  const second = childOf(root, 1);
  graph.split(graph.rootFor(0), order(0.5));
  expect(childOf(graph.rootFor(1), 1)).toBe(second);
  graph.learn(second, LOST);
  expect([root.isDecided, graph.worths.get(1).min > 0]).toEqual([true, true]);
});

test("the line that is shown is one game, though a node on it holds the mirror image", () => {
  const graph = new Graph({ game, engine: openEngine(game, engineMemory(game, 1, 2 ** 16), 0) }, game.start());
  const root = graph.rootFor(1);
  const follow = (moves) =>
    moves.reduce((node, move) => {
      graph.split(node, order(0.5, 0, [move]));
      return childOf(node, move);
    }, root);
  const held = follow([6, 5, 4]);
  graph.split(held, order(0.5, 0, [6]));
  root.branches = undefined;
  expect(follow([2, 1, 0])).toBe(held);
  expect(new Outlook(graph).line).toEqual([2, 1, 0, 0]);
});
