import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { openEngine } from "../../../dist/src/engines/shared-engine.js";
import { Position, randomPositions } from "../../../dist/src/index.js";
import { Graph } from "../../../dist/src/parallel/coordinator/graph.js";
import { BookSet } from "../../../dist/src/solver/books/book-set.js";
import { CheckpointListener } from "../../../dist/src/solver/books/checkpoint-listener.js";
import { host } from "../../../dist/src/solver/session/host.js";
import { scratchFiles } from "../../support/command.js";
import { engineMemory } from "../../support/engines.js";

const file = scratchFiles();
const { game } = Position.parse();
const DRAWN = { min: 0, max: 0 };

test("a checkpoint drops the cheap records that it is done with, and none that it held before", async () => {
  const path = file("dropping.book");
  const open = () => BookSet.open(host.storage, game, { checkpoint: path }, () => {});
  const [old, costly, needed, late, ...cheap] = [...randomPositions({ count: 3000, plies: "24", seed: 1 })].map(
    (position) => Position.parse(String(position)).state,
  );
  const first = await open();
  first.offer(old, DRAWN, 2000);
  await first.close();

  const second = await open();
  second.offer(costly, DRAWN, 1e7);
  second.offer(needed, DRAWN, 2000);
  second.bookmark(game.start());
  for (const state of [old, costly, late, ...cheap]) {
    second.offer(state, DRAWN, 2000);
    second.release(state);
  }
  second.offer(late, DRAWN, Infinity);
  await second.close();

  expect(readFileSync(path, "utf8").split("\n").length).toBeLessThan(1100);
  expect(readdirSync(dirname(path))).toEqual(["dropping.book"]);
  const third = await open();
  for (const state of [old, costly, needed, late]) expect(third.lookUp(state)).toEqual(DRAWN);
  expect(third.bookmarkRank(game.start())).toBeLessThan(third.bookmarkRank(old));
  await third.close();
});

test("a resumed solve goes on with the line that it had put work into, until that is settled", async () => {
  const path = file("bookmarks.book");
  const resume = async () => {
    const books = await BookSet.open(host.storage, game, { checkpoint: path }, () => {});
    const engine = openEngine(game, engineMemory(game, 1, 2 ** 16), 0);
    const graph = new Graph({ game, engine, books }, Position.parse("12").state);
    const listener = new CheckpointListener(books, graph);
    graph.listeners.push(listener);
    const split = (node) =>
      graph.split(
        node,
        game.moves(node.state).map((move) => ({ move })),
      );
    split(graph.rootFor(0));
    return { books, tree: { root: graph.rootFor(0), split, graph } };
  };
  const movesOf = ({ branches }) => branches.map(({ move }) => move);
  const lastOf = (tree, { branches }) => {
    const branch = branches.at(-1);
    tree.split(branch.to);
    return branch;
  };

  const first = await resume();
  const usual = movesOf(first.tree.root);
  const move = lastOf(first.tree, first.tree.root);
  const reply = lastOf(first.tree, move.to);
  const costly = reply.to.branches[0].to;
  first.tree.graph.charge(costly, 1e7);
  first.tree.graph.learn(costly, { min: 1, max: 100 });
  await first.books.close();

  const deepening = await resume();
  deepening.books.offer(move.to.state, { min: -31_990, max: 31_990 }, Infinity);
  await deepening.books.close();

  const second = await resume();
  expect(movesOf(second.tree.root)).toEqual([move.move, ...usual.slice(0, -1)]);
  second.tree.split(second.tree.root.branches[0].to);
  expect(movesOf(second.tree.root.branches[0].to)[0]).toBe(reply.move);
  second.books.offer(move.to.state, { min: 1, max: 100 }, 1e7);
  await second.books.close();

  const third = await resume();
  expect(movesOf(third.tree.root)).toEqual(usual);
  await third.books.close();
});
