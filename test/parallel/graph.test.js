// The graph's choice of the next job, on rankings that are given by hand.

import { expect, test } from "vitest";
import { openEngine } from "../../dist/src/engines/shared-engine.js";
import { Position } from "../../dist/src/index.js";
import { nodesLeftUnder } from "../../dist/src/parallel/coordinator/estimate.js";
import { Graph } from "../../dist/src/parallel/coordinator/graph.js";
import { outlookOf } from "../../dist/src/parallel/coordinator/outlook.js";
import { mostNeeded } from "../../dist/src/parallel/coordinator/priority.js";
import { WIN } from "../../dist/src/rules/values/value.js";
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
function ranking(chance, others = 0.05, moves = [0, 1, 2, 3, 4, 5, 6]) {
  return moves.map((move, rank) => ({ move, chance: rank === 0 ? chance : others, nodes: 1000 }));
}

const childOf = (question, move) => question.branches.find((branch) => branch.move === move).to;
const occupy = (question) => question.tasks.add(() => {});

test("a lone thread takes the first move, and the next once that has failed", () => {
  const { graph, root } = newGraph();
  expect(mostNeeded(root, false)).toBe(root);
  graph.arrange(root, ranking(0.5));
  expect(mostNeeded(root, false)).toBe(childOf(root, 0));
  graph.learn(childOf(root, 0), WON);
  expect(mostNeeded(root, false)).toBe(childOf(root, 1));
});

test("a second thread takes a reply that must be refuted too, and not a move that is probably needless", () => {
  const { graph, root } = newGraph();
  graph.arrange(root, ranking(0.9));
  const first = childOf(root, 0);
  graph.arrange(first, ranking(0.01, 0.01));
  occupy(childOf(first, 0));
  expect(mostNeeded(root, false)).toBe(childOf(first, 1));
});

test("where threads can share a question, the second joins the first on a move that will probably pass", () => {
  const { graph, root } = newGraph();
  graph.arrange(root, ranking(0.9));
  occupy(childOf(root, 0));
  expect([mostNeeded(root, true), mostNeeded(root, false)].map(({ key }) => key)).toEqual(
    [0, 1].map((move) => childOf(root, move).key),
  );
});

test.each([
  ["keeps to its move, though another looks a little better", 0.55, 0],
  ["leaves a move that is going badly", 0.9, 3],
])("a question that has grown costly is ranked again, and %s", (_name, chance, move) => {
  const { graph, root } = newGraph();
  graph.arrange(root, ranking(0.5));
  graph.charge(childOf(root, 0), 1e9);
  expect(mostNeeded(root, false)).toBe(root);
  graph.arrange(root, ranking(chance, 0.5, [3, 0, 1, 2, 4, 5, 6]));
  expect(mostNeeded(root, false)).toBe(childOf(root, move));
  expect(graph.moves.get(0).nodes).toBe(1e9);
});

test("a line that the user gave comes first, however it goes", () => {
  const { graph, root } = newGraph("124", "1246");
  graph.arrange(root, ranking(0.99));
  graph.arrange(root, ranking(0.99));
  graph.arrange(childOf(root, 3), ranking(0.99));
  expect(mostNeeded(root, false)).toBe(childOf(childOf(root, 3), 5));
});

test("a test that was left off keeps its work, and a settled one names its move", () => {
  const { graph, root } = newGraph();
  graph.arrange(root, ranking(0.5));
  const second = childOf(root, 1);
  graph.arrange(graph.rootFor(0), ranking(0.5));
  expect(childOf(graph.rootFor(1), 1)).toBe(second);
  graph.learn(second, LOST);
  expect([root.isDecided, graph.moves.get(1).worth.min > 0]).toEqual([true, true]);
});

test("the work that is left is judged by what the first moves have really cost", () => {
  const leftAfter = (nodes) => {
    const { graph, root } = newGraph();
    graph.arrange(root, ranking(0.01, 0.01));
    graph.charge(childOf(root, 0), nodes);
    graph.learn(childOf(root, 0), WON);
    const left = nodesLeftUnder(root);
    graph.arrange(root, [...ranking(0.01, 0.01).slice(1), { move: 0 }]);
    expect(nodesLeftUnder(root) / left).toBeLessThan(20);
    return left;
  };
  expect(leftAfter(1e6)).toBeGreaterThan(3e5);
  expect(leftAfter(1e9) / leftAfter(1e6)).toBeGreaterThan(100);
});

test("the line that is shown is one game, though a question on it holds the mirror image", () => {
  const graph = new Graph({ game, engine: openEngine(game, engineMemory(game, 1, 2 ** 16), 0) }, game.start());
  const root = graph.rootFor(1);
  const follow = (moves) =>
    moves.reduce((question, move) => {
      graph.arrange(question, ranking(0.5, 0, [move]));
      return childOf(question, move);
    }, root);
  const held = follow([6, 5, 4]);
  graph.arrange(held, ranking(0.5, 0, [6]));
  root.branches = undefined;
  expect(follow([2, 1, 0])).toBe(held);
  expect(outlookOf(graph, { latest: root }).line()).toEqual([2, 1, 0, 0]);
});
